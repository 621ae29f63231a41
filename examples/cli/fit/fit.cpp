#include "cli/fit/fit.hpp"

#include <iostream>
#include <optional>

#include "cli/fit/fit_plots.hpp"
#include "cli/fit/fit_tables.hpp"
#include "cli/fit/recovery.hpp"
#include "cli/study/run_record.hpp"
#include "cli/trial_log/data_files.hpp"

namespace cli {
namespace {

using popout::text;

/// On the console and, if there is one, in the report.
void show_table(Report* report, const std::string& title, const std::vector<Names>& rows) {
    std::cout << '\n' << title << '\n' << aligned(rows);
    if (!report) return;
    std::vector<std::vector<TableCell>> cells;
    for (const Names& row : std::span(rows).subspan(1)) cells.emplace_back(row.begin(), row.end());
    report->section(title);
    report->table(rows[0], cells);
}

void show_results(OutputFolder& out, Report* report, const FitResults& results,
                  const FitCommand& command) {
    write_fit_tables(out, results);
    show_table(report, "Parameters of " + results.plan.models[0].name, parameter_table(results));
    show_table(report,
               text("Scores on the ", results.judged_held_out() ? "held-out" : "fitted", " trials"),
               comparison_table(results));
    for (const std::string& warning : warnings_on(results)) {
        std::cerr << "warning: " << warning << '\n';
        if (report) report->paragraph("Warning: " + warning + '.');
    }
    show_fit(out, report, results);
    if (!command.recover) return;
    const Recovery recovery = recover(out, results, command.threads);
    show_table(report, "Parameter recovery", recovery.parameters);
    if (results.fits.size() > 1) show_table(report, "Model recovery", recovery.models);
}

}  // namespace

void run_fit(const FitCommand& command) {
    const std::string source = read_text(command.study, max_study_bytes);
    Study study = parse_study(source, command.study.string(), command.model);
    const FitPlan plan = read_plan(study, command, study.notes);
    print_notes(study.notes);
    if (!command.no_plots) require_gnuplot();
    const auto files = find_logs(command.data, study.top.section("data").find("files"));
    OutputFolder out(command.out, {command.study, command.data});
    for (const std::filesystem::path& file : files) out.protect(file);

    TrialLog log = read_logs(study, files);
    hold_out(plan.held_out, log);
    print_notes(log.notes);
    const std::string counts = text("In ", files.size(), files.size() == 1 ? " file, " : " files, ",
                                    log.exclusions.describe());
    std::cout << counts << std::flush;
    out.write("run_study.toml", source);
    out.write("run.toml", text(record_head("fit", command.study, plan.seed),
                               "data = ", toml_string(command.data.string()), "\n\n",
                               record_model(study.model), '\n', plan.record()));

    const FitResults results = fit_all(plan, log, command.threads, command.recover);
    std::optional<Report> report;
    if (!command.no_plots) report.emplace(out, study.title.empty() ? "A fit" : study.title, counts);
    show_results(out, report ? &*report : nullptr, results, command);
    if (report) report->finish("fit.html");
    print_notes(out.leftovers({"fit.html", "slopes.svg", "errors.svg", "quantiles.svg", "lags.svg",
                               "recovery.csv", "model_recovery.csv"}));
    out.commit();
    std::cout << "\nResults are in " << command.out.string() << '\n';
}

}  // namespace cli
