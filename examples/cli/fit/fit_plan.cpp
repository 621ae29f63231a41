#include "cli/fit/fit_plan.hpp"

#include <algorithm>
#include <cmath>

#include <popout/experiment/objective.hpp>

#include "cli/study/choice.hpp"
#include "cli/study/read_model.hpp"

namespace cli {
namespace {

using popout::between;
using popout::text;

constexpr popout::Range start_counts = between(1, 1000);
constexpr popout::Range sample_counts = between(0, 100'000);

const Names& held_out_names() {
    static const Names names{"even-trials", "even-blocks", "none"};
    return names;
}

Candidate candidate(const ModelSpec& spec) {
    return {text(spec.guidance, '+', spec.response), spec};
}

void add_rival(const std::string& name, FitPlan& plan) {
    const std::size_t plus = name.find('+');
    if (plus == std::string::npos) {
        popout::refuse("a model to compare is ", quote(name),
                       ", but must be 'all' or a model and a response, such as gs2+threshold");
    }
    ModelOptions options;
    options.policies[0] = name.substr(0, plus);
    options.policies[1] = name.substr(plus + 1);
    Notes set_aside;
    const Candidate rival = candidate(apply_options(options, plan.models[0].spec, set_aside));
    if (std::ranges::count(plan.models, rival.name, &Candidate::name) == 0) {
        plan.models.push_back(rival);
    }
}

void add_rivals(const std::string& name, FitPlan& plan) {
    if (!is_word(name, "all")) return add_rival(name, plan);
    for (const char* rival : {"egs+learned", "egs+competitive", "egs+rank", "gs2+threshold",
                              "gs2+learned", "navalpakkam-itti+learned", "baldwin-mozer+learned"}) {
        add_rival(rival, plan);
    }
}

void read_parameters(const Setting& table, const std::vector<popout::Parameter>& known,
                     FitPlan& plan) {
    const Names names = names_of(known);
    const auto read_names = [&](const char* key, Names& list) {
        const Setting* given = table.find(key);
        if (!given) return;
        for (const Setting& name : given->list()) {
            list.push_back(name.choice(names));
            if (&list != &plan.fixed && std::ranges::count(plan.fixed, list.back()) > 0) {
                name.fail(list.back(), " cannot be both fixed and fitted");
            }
        }
    };
    read_names("fixed", plan.fixed);
    read_names("free", plan.free);
    read_names("per_condition", plan.per_condition);
    for (const Setting& entry : table.section("bounds").entries()) {
        const std::string name =
            entry.blame([&] { return choose("the parameter", entry.key(), names); });
        const popout::Range allowed = popout::find_parameter(known, name).range;
        const auto ends = entry.pair("[lowest, highest]");
        const double lowest = ends[0].number(allowed);
        plan.bounds[name] = between(lowest, ends[1].number(popout::above(lowest, allowed.high)));
    }
}

}  // namespace

FitPlan read_plan(const Study& study, const FitCommand& command, Notes& notes) {
    const Setting& table = study.top.section("fit");
    table.allow({"free", "fixed", "per_condition", "bounds", "held_out", "pooled", "method",
                 "starts", "draws", "bootstrap", "compare"});
    const ModelSpec written =
        read_model(study.top.section("model"), {.with_size = study.model.with_size});
    FitPlan plan{.models = {candidate(study.model)},
                 .own_response = written.response,
                 .seed = command.seed.value_or(study.seed)};
    std::vector<popout::Parameter> known = default_parameters(study.model);
    for (const popout::Parameter& parameter : default_parameters(written)) {
        if (!index_of(parameter.name, names_of(known))) known.push_back(parameter);
    }
    read_parameters(table, known, plan);
    for (const popout::Parameter& parameter : known) {
        if (command.model.sets(parameter.name)) plan.fixed.push_back(parameter.name);
    }

    if (const Setting* rule = table.find("held_out")) {
        plan.held_out = static_cast<HeldOut>(
            index_of(rule->choice(held_out_names()), held_out_names()).value());
    }
    if (const Setting* method = table.find("method")) {
        plan.by_quantiles = method->choice(Names{"likelihood", "quantiles"}) == "quantiles";
    }
    table.read("pooled", plan.pooled);
    table.read("starts", plan.starts, start_counts);
    table.read("draws", plan.draws, between(1, popout::max_draws));
    table.read("bootstrap", plan.bootstrap, sample_counts);
    plan.pooled = plan.pooled || command.pooled;
    popout::check_range("--starts", plan.starts = command.starts.value_or(plan.starts),
                        start_counts);
    popout::check_range("--bootstrap", plan.bootstrap = command.bootstrap.value_or(plan.bootstrap),
                        sample_counts);

    if (const Setting* rivals = table.find("compare"); rivals && command.compare.empty()) {
        for (const Setting& name : rivals->list()) {
            const std::string& rival = name.text();
            name.blame([&] { add_rivals(rival, plan); });
        }
    }
    for (const std::string& name : command.compare) add_rivals(name, plan);
    if (!study.sweep.axes.empty()) notes.emplace_back("the study's [sweep] plays no part in a fit");
    return plan;
}

std::string FitPlan::record() const {
    std::string rivals;
    for (std::size_t i = 1; i < models.size(); ++i) {
        rivals += text(i > 1 ? ", " : "", toml_string(models[i].name));
    }
    return text(
        "[fit]\nheld_out = ", toml_string(held_out_names()[static_cast<std::size_t>(held_out)]),
        "\npooled = ", pooled ? "true" : "false",
        "\nmethod = ", by_quantiles ? "\"quantiles\"" : "\"likelihood\"", "\nstarts = ", starts,
        "\ndraws = ", draws, "\nbootstrap = ", bootstrap, '\n',
        rivals.empty() ? "" : text("compare = [", rivals, "]\n"));
}

void hold_out(HeldOut rule, TrialLog& log) {
    if (rule == HeldOut::none) return;
    Names unjudged;
    for (std::size_t person = 0; person < log.people.size(); ++person) {
        const std::vector<TrialOrigin>& origins = log.people[person].origins;
        std::vector<popout::LoggedTrial>& trials = log.sessions[person].trials;
        const auto is_even = [](const TrialOrigin& origin) {
            return origin.trial / 2 == std::floor(origin.trial / 2);
        };
        // Numbers that also count fixations can be all odd or all even. Places then serve.
        const auto evens = std::ranges::count_if(origins, is_even);
        const bool by_number =
            4 * std::min(evens, std::ssize(origins) - evens) > std::ssize(origins);
        bool judged = false;
        for (std::size_t i = 0; i < trials.size(); ++i) {
            trials[i].held_out = rule == HeldOut::even_blocks ? trials[i].block % 2 == 1
                                 : by_number                  ? is_even(origins[i])
                                                              : i % 2 == 1;
            judged = judged || (trials[i].held_out && trials[i].scored);
        }
        if (!judged) unjudged.push_back(log.people[person].subject);
    }
    if (unjudged.empty()) return;
    log.notes.push_back(text(
        "no scored trial is held out for ", quote_all(unjudged),
        rule == HeldOut::even_blocks ? "; [data] needs a block column or a block_length" : ""));
}

}  // namespace cli
