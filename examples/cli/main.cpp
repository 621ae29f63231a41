// The command line of the popout program. CLI11 is slow to compile, so only this file includes it:
// a command is an options struct and a run function in its own folder, and is only wired up here.
#include <exception>
#include <filesystem>
#include <iostream>
#include <memory>

#include <CLI/CLI.hpp>

#include "cli/comparator/options.hpp"
#include "cli/figures/figures.hpp"
#include "cli/fit/fit.hpp"
#include "cli/io/interrupt.hpp"
#include "cli/replay/replay.hpp"
#include "cli/simulate/simulate.hpp"
#include "cli/study/model_options.hpp"
#include "popout/detail/simd.hpp"
#include "popout/version.hpp"

namespace {

template <class Options>
struct Command {
    CLI::App& flags;
    Options& options;
};

/// A subcommand that calls `run` with its options. Every command has --out and an example.
template <class Options>
Command<Options> add_command(CLI::App& app, const char* name, const char* summary,
                             const char* example, void (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App& flags = *app.add_subcommand(name, summary);
    flags.footer(popout::text("Example:\n  ", example));
    flags.add_option("--out", options->out, "Folder for the results")->type_name("DIR");
    flags.callback([options, run] { run(*options); });
    return {flags, *options};
}

/// Without it a negative number would wrap round. TOML, which records seeds, ends at 2⁶³ − 1.
CLI::Validator count() { return CLI::Range(std::int64_t{0}, INT64_MAX).description(""); }

/// For a command whose options have a cli::ModelOptions named `model`.
template <class Options>
void add_model_flags(const Command<Options>& command) {
    cli::ModelOptions& model = command.options.model;
    const cli::PolicyNames names;
    const auto in_group = [](CLI::Option* option, const std::string& value) {
        return option->type_name(value)->group("Model");
    };
    for (std::size_t i = 0; i < cli::policy_kinds.size(); ++i) {
        const cli::PolicyKind& kind = cli::policy_kinds[i];
        in_group(
            command.flags.add_option(popout::text("--", kind.flag), model.policies[i], kind.help),
            CLI::detail::join(names.*kind.names, "|"));
    }
    const auto assign = [&](const std::string& flag, const std::string& prefix, const char* help) {
        return command.flags.add_option(flag)->description(help)->each(
            [&model, prefix](const std::string& value) {
                model.assignments.push_back(prefix + value);
            });
    };
    in_group(assign("--set", "", "A parameter's value; may be repeated"), "NAME=VALUE")->take_all();
    in_group(assign("--lambda", "lambda=", "The chance that the task has changed"), "NUMBER");
    in_group(assign("--mu", "mu=", "Prior count: targets start at Beta(mu, nu)"), "NUMBER");
    in_group(assign("--nu", "nu=", "Prior count: distractors start at Beta(nu, mu)"), "NUMBER");
}

/// For a command whose options have a `seed` and `threads`.
template <class Options>
void add_seed_and_threads(const Command<Options>& command,
                          const char* seed_help = "Seed of the random numbers") {
    command.flags.add_option("--seed", command.options.seed, seed_help)->check(count());
    command.flags.add_option("--threads", command.options.threads, "0 uses every core")
        ->check(CLI::Range(0, 1024).description(""));
}

void add_replay(CLI::App& app) {
    const auto command =
        add_command(app, "replay", "Run an observer over a table of items",
                    "popout replay examples/studies/items.csv --explain 4", cli::run_replay);
    auto& [flags, options] = command;
    flags
        .add_option("file", options.file,
                    "One row an item: trial, target, and x, y, orientation, colour or f1 ... fN")
        ->type_name("CSV")
        ->required();
    flags.add_option("--explain", options.explain, "Draw a trial, with the gains behind it")
        ->type_name("[SUBJECT/]TRIAL");
    flags.add_option("--study", options.study, "Take [model] from a study or a run.toml")
        ->type_name("TOML");
    flags.add_option("--grid", options.grid, "By default, it fits the items")->type_name("WxH");
    flags.add_option("--cell", options.cell, "A cell's side, in the units of x and y");
    flags.add_flag("--size", options.size, "Let the model see the column size");
    flags.add_flag("--file-order", options.file_order, "Run trials as listed, not by number");
    flags.add_flag("--save-observer", options.save_observer, "Write each subject's final state");
    flags
        .add_option("--load-observer", options.load_observer,
                    "Start from a saved observer, or from a folder of one for each subject")
        ->type_name("PATH");
    add_seed_and_threads(command);
    add_model_flags(command);
}

void add_simulate(CLI::App& app) {
    const auto command = add_command(
        app, "simulate", "Simulate a design from a study file",
        "popout simulate examples/studies/conjunction.toml --model gs2 --response threshold",
        cli::run_simulate);
    auto& [flags, options] = command;
    flags.add_option("study", options.study, "The study file")->type_name("TOML")->required();
    add_seed_and_threads(command, "In place of the study's");
    flags.add_option("--observers", options.observers, "In place of the study's")->check(count());
    flags.add_option("--shard", options.shard, "Run part i of the sweep's n, from 1")
        ->type_name("i/n");
    flags.add_flag("--summary-only", options.summary_only, "Leave out trials.csv");
    flags.add_flag("--no-plots", options.no_plots, "Leave out the plots, which need gnuplot");
    add_model_flags(command);
}

void add_figures(CLI::App& app) {
    const auto command = add_command(app, "figures", "Reproduce both papers and judge their claims",
                                     "popout figures --seed 2 --out results", cli::run_figures);
    add_seed_and_threads(command);
    command.flags
        .add_option("--characters", command.options.characters,
                    "Popov & Reder's characterslist.csv, for the claim about real features")
        ->type_name("FILE");
}

void add_comparator(CLI::App& app) {
    const auto command = add_command(
        app, "comparator", "Train gated comparator networks and judge their paper's claims",
        "popout comparator --gradient exact --seeds 50\n"
        "  popout comparator --sweep frequent=random,most-similar --seeds 50 --confirm 100",
        cli::comparator::run_comparator);
    CLI::App& flags = command.flags;
    cli::comparator::Options& options = command.options;
    add_seed_and_threads(command);
    flags
        .add_option("--seeds", options.seeds,
                    "Networks to train, from --seed on (200; 1 with --weights)")
        ->check(count());
    flags
        .add_option("--patterns", options.patterns,
                    "A table of id, f1...fN and optionally set and frequency")
        ->type_name("FILE");
    flags.add_option("--weights", options.weights, "Weights to start from")->type_name("FILE");
    flags.add_flag("--all-weights", options.all_weights,
                   "Save each seed's weights, not only the first's");
    for (const cli::comparator::Setting& setting : cli::comparator::settings()) {
        const auto assign = [&](const std::string& value) {
            options.assignments.push_back({setting.name, value});
        };
        flags.add_option_function<std::string>("--" + setting.name, assign, setting.help)
            ->type_name(setting.values)
            ->group("Reading (the first choice is the default)");
    }
    flags.add_option("--sweep", options.sweep, "Try each value of a setting; may be repeated")
        ->type_name("NAME=A,B")
        ->default_str("")
        ->group("Sweep");
    flags.add_option("--readings", options.readings, "Try each row of a table of settings")
        ->type_name("FILE")
        ->group("Sweep");
    flags
        .add_option("--confirm", options.confirm,
                    "Fresh seeds on which to try the best reading again")
        ->check(count())
        ->group("Sweep");
}

void add_fit(CLI::App& app) {
    const auto command = add_command(
        app, "fit", "Fit a model to people's trials",
        "popout fit examples/studies/wolfe2010.toml --data wolfe2010 --compare egs+competitive",
        cli::run_fit);
    auto& [flags, options] = command;
    flags.add_option("study", options.study, "The study file")->type_name("TOML")->required();
    flags.add_option("--data", options.data, "The logs, or one log")
        ->type_name("FOLDER")
        ->required();
    flags.add_option("--compare", options.compare, "Fit these too; or 'all'")
        ->type_name("MODEL+RESPONSE,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->default_str("");
    flags.add_option("--starts", options.starts, "Searches a fit")->check(count());
    flags.add_option("--bootstrap", options.bootstrap, "Resamples for the intervals")
        ->check(count());
    flags.add_flag("--pooled", options.pooled, "One set of parameters for all people");
    flags.add_flag("--recover", options.recover, "Also fit each model's own simulated data");
    add_seed_and_threads(command, "In place of the study's");
    flags.add_flag("--no-plots", options.no_plots, "Leave out the plots, which need gnuplot");
    add_model_flags(command);
}

int run_command_line(int argc, char** argv) {
    CLI::App app("Simulates and fits models of visual search.", "popout");
    app.option_defaults()->always_capture_default();
    app.set_version_flag("--version", popout::text("popout ", popout::version(), " (",
                                                   popout::instruction_set(), ')'));
    app.require_subcommand(0, 1);
    app.footer("Each command has its own --help, with an example.");
    add_figures(app);
    add_replay(app);
    add_simulate(app);
    add_fit(app);
    add_comparator(app);

    CLI11_PARSE(app, argc, argv);
    if (!app.get_subcommands().empty()) return 0;
    std::cerr << app.help();
    return 1;
}

}  // namespace

int main(int argc, char** argv) {
    cli::stop_cleanly_on_signals();
    try {
        return run_command_line(argc, argv);
    } catch (const std::bad_alloc&) {
        std::cerr << "popout: out of memory; no result was left half written\n";
        return 1;
    } catch (const std::exception& error) {
        std::cerr << "popout: " << error.what() << '\n';
        return 1;
    }
}
