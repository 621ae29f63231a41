#include "cli/figures/figures.hpp"

#include <iostream>

#include "cli/comparator/replication.hpp"
#include "cli/figures/sections.hpp"
#include "cli/io/output_folder.hpp"
#include "cli/report/report.hpp"
#include "popout/detail/check.hpp"

namespace cli {

void run_figures(const FiguresOptions& options) {
    OutputFolder out(options.out);
    Report report(
        out, "popout: the papers' claims, measured",
        popout::text("Every simulation and verdict on this page is from this run, with seed ",
                     options.seed, '.'));

    const popout::SimulationOptions simulation{.seed = options.seed, .threads = options.threads};
    report_tasks(report, simulation);
    report_robustness(report, simulation);
    report_effects(report, simulation);
    comparator::replicate(report, options.seed, options.threads, options.characters);

    report.finish();
    out.commit();
    std::cout << "Open " << (out.path() / "report.html").string() << '\n';
}

}  // namespace cli
