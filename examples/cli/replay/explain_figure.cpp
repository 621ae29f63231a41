#include "cli/replay/explain_figure.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "cli/io/names.hpp"
#include "cli/io/numbers.hpp"

namespace cli {
namespace {

/// gnuplot takes time in the square of the number of bars, and more could not be told apart.
constexpr std::size_t max_drawn_items = 1000;
constexpr std::size_t max_labelled_items = 150;
constexpr std::size_t max_named_channels = 24;

/// Between red, yellow, green, blue and red again.
std::string blend(double colour) {
    constexpr std::array<std::array<double, 3>, 4> stops{
        {{213, 64, 10}, {230, 200, 0}, {0, 158, 115}, {0, 114, 178}}};
    constexpr std::string_view digits = "0123456789abcdef";
    const auto below = static_cast<std::size_t>(colour);
    std::string code = "#";
    for (std::size_t i = 0; i < 3; ++i) {
        const auto level = static_cast<std::size_t>(
            std::lerp(stops[below % 4][i], stops[(below + 1) % 4][i], colour - std::floor(colour)));
        code += {digits[level / 16], digits[level % 16]};
    }
    return code;
}

/// The most salient first.
std::vector<std::size_t> drawn_items(const ExplainedTrial& trial) {
    std::vector<std::size_t> order(trial.items.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return trial.items[i].rank; });
    order.resize(std::min(order.size(), max_drawn_items));
    return order;
}

Panel display_panel(const ExplainedTrial& trial, const std::vector<std::size_t>& drawn) {
    const bool labelled = drawn.size() <= max_labelled_items;
    Panel panel{.title = labelled ? "The display, with rank: saliency" : "The display"};
    for (const std::size_t i : drawn) {
        const ExplainedItem& item = trial.items[i];
        const popout::Item& look = trial.seen.display.item(i);
        const popout::Position at = trial.seen.display.position(i);
        panel.display.push_back(
            {at.x, at.y, look.orientation, blend(look.colour),
             labelled ? popout::text(item.rank, ": ", fixed(item.saliency, 1)) : "", item.target});
    }
    return panel;
}

Panel saliency_panel(const ExplainedTrial& trial, const std::vector<std::size_t>& drawn) {
    Panel panel{.title = "Trial " + quote(trial.name),
                .x = {.label = "Rank", .min = 0, .max = static_cast<double>(drawn.size() + 1)},
                .y = {.label = "Saliency"},
                .series = {{.label = "distractor", .mark = Mark::points},
                           {.label = "target", .mark = Mark::points}}};
    if (drawn.size() < trial.items.size()) {
        panel.title += popout::text(": the first ", drawn.size(), " items of ", trial.items.size());
    }
    for (const std::size_t i : drawn) {
        Series& series = panel.series[trial.items[i].target ? 1 : 0];
        series.x.push_back(trial.items[i].rank);
        series.y.push_back(trial.items[i].saliency);
    }
    return panel;
}

/// A series for each label, of value(series, channel).
template <class Value>
Panel channel_panel(const ExplainedTrial& trial, const char* title, const char* measure,
                    const Names& labels, Value value) {
    const bool named = trial.channels.size() <= max_named_channels;
    Panel panel{.title = title, .y = {.label = measure}, .reference = 0};
    panel.x = named ? Axis{.categories = trial.channels} : Axis{.label = "Channel, from 0"};
    for (std::size_t i = 0; i < labels.size(); ++i) {
        Series series{.label = labels[i], .mark = named ? Mark::bars : Mark::line};
        for (std::size_t c = 0; c < trial.channels.size(); ++c) series.y.push_back(value(i, c));
        panel.series.push_back(series);
    }
    return panel;
}

}  // namespace

Figure explain_figure(const ExplainedTrial& trial) {
    const std::vector<std::size_t> drawn = drawn_items(trial);
    Figure figure{.panels = {saliency_panel(trial, drawn)},
                  .columns = 2,
                  .panel_width = 520,
                  .panel_height = 440};
    if (trial.has_looks && !drawn.empty()) figure.panels.push_back(display_panel(trial, drawn));

    const Model& observer = trial.seen.observer;
    if (observer.needs_instruction()) {
        figure.panels.push_back(
            channel_panel(trial, "Gains, set from the task", "Gain", {""},
                          [&](std::size_t, std::size_t c) { return observer.task_gains()[c]; }));
    } else {
        const auto gains = observer.gains();
        figure.panels.push_back(channel_panel(
            trial, "Beliefs before the trial", "Expected activation", {"distractor", "target"},
            [&](std::size_t role, std::size_t c) {
                return observer.statistics().belief(static_cast<popout::Role>(role), c).mean();
            }));
        figure.panels.push_back(channel_panel(
            trial, "Gains: a channel adds on × f² + off × (1 − f)²", "Gain", {"on", "off"},
            [&](std::size_t off, std::size_t c) { return off == 1 ? gains[c].off : gains[c].on; }));
        figure.panels.back().series[0].colour = 2;
        figure.panels.back().series[1].colour = 3;
    }
    return figure;
}

}  // namespace cli
