#include "cli/study/read_design.hpp"

#include <algorithm>

#include <popout/display/validate_design.hpp>

#include "cli/io/names.hpp"

namespace cli {
namespace {

using popout::between;
using popout::Block;
using popout::Design;

constexpr double max_trials = 1e12;

void read_layout(const Setting& top, Design& design) {
    if (const Setting* grid = top.find("grid")) {
        const auto sides = grid->pair("[width, height]");
        design.grid.width = sides[0].whole(between(1, popout::max_grid_side));
        design.grid.height = sides[1].whole(between(1, popout::max_grid_side));
    }
    top.read("free_positions", design.grid.free);
    if (const Setting* places = top.find("places")) {
        design.places = read_places(*places, design.grid);
        places->blame([&] { return popout::DisplayGenerator(design.grid, design.places); });
    }
}

void read_sequence(const Setting& top, Design& design) {
    top.read("mix_conditions", design.mix_conditions);
    top.read("mix_set_sizes", design.mix_set_sizes);
    top.read("swap_probability", design.swap_probability, popout::unit_interval);
    if (const Setting* streak = top.find("streak")) {
        const auto ends = streak->is_list() ? streak->pair("[shortest, longest]") : streak->list();
        design.streak.shortest = ends.front().whole(between(1, max_trials));
        design.streak.longest =
            ends.back().whole(between(static_cast<double>(design.streak.shortest), max_trials));
    }
}

/// The keys that the top level and a block share.
Block read_trials(const Setting& table, const Design& design) {
    Block block;
    if (const Setting* sizes = table.find("set_sizes")) {
        const std::size_t room = design.places.empty() ? design.grid.cells() : design.places.size();
        for (const Setting& size : sizes->list()) {
            block.set_sizes.push_back(size.whole(between(1, popout::max_items)));
            if (block.set_sizes.back() > room) {
                size.fail("a set size of ", block.set_sizes.back(), " does not fit in the ", room,
                          design.places.empty() ? " cells of the grid" : " places");
            }
        }
    }
    if (const Setting* given = table.find("prevalence")) {
        block.prevalence = given->number(popout::unit_interval);
    }
    if (const Setting* given = table.find("practice")) {
        block.practice = given->whole(between(0, max_trials));
    }
    if (const Setting* given = table.find("trials")) {
        block.trials = given->whole(between(1, max_trials));
    }
    return block;
}

Block read_block(const Setting& table, const Design& design, std::span<const std::string> names) {
    table.allow({"conditions", "set_sizes", "prevalence", "practice", "trials", "fresh", "repeat"});
    Block block = read_trials(table, design);
    table.read("fresh", block.fresh);
    const Setting* conditions = table.find("conditions");
    if (!conditions) return block;
    for (const Setting& name : conditions->list()) {
        const auto found = std::ranges::find(names, name.text());
        if (found == names.end()) {
            name.fail("no condition is named ", quote(name.text()), suggestion(name.text(), names));
        }
        block.conditions.push_back(static_cast<std::size_t>(found - names.begin()));
    }
    return block;
}

std::size_t cells_of(const Block& block, const Design& design) {
    return (block.conditions.empty() ? design.conditions.size() : block.conditions.size()) *
           (block.set_sizes.empty() ? design.set_sizes : block.set_sizes).size();
}

void check_cells(const Setting& table, std::size_t cells) {
    if (cells <= max_design_cells) return;
    table.fail("blocks, conditions and set sizes make ", cells, " combinations, but the limit is ",
               max_design_cells);
}

/// Adds each block to the design once, and returns them all with their repeats.
std::vector<Block> read_blocks(const Setting& top, Design& design) {
    const Setting* tables = top.find("block");
    if (!tables) {
        check_cells(top, cells_of({}, design));
        return {};
    }
    for (const char* key : {"mix_conditions", "mix_set_sizes"}) {
        if (const Setting* mix = top.find(key); mix && !mix->flag()) {
            mix->fail(key, " is false, but a [[block]] always mixes what it holds");
        }
    }
    std::vector<std::string> names;
    names.reserve(design.conditions.size());
    for (const popout::Condition& condition : design.conditions) names.push_back(condition.name);
    std::size_t cells = 0;
    std::vector<Block> repeated;
    for (const Setting& table : tables->list()) {
        const Block block = read_block(table, design, names);
        std::size_t repeat = 1;
        table.read("repeat", repeat, between(1, max_design_cells));
        check_cells(table, cells += repeat * std::max<std::size_t>(1, cells_of(block, design)));
        design.blocks.push_back(block);
        repeated.insert(repeated.end(), repeat, block);
    }
    return repeated;
}

/// The library names no place in the file, so a fault is traced to the first condition that has
/// it when run alone.
void check_design(const Setting& top, const Design& design) {
    try {
        popout::validate(design);
    } catch (const std::invalid_argument& error) {
        Design alone = design;
        const std::vector<Block> blocks = popout::schedule(design);
        for (std::size_t i = 0; i < design.conditions.size(); ++i) {
            alone.conditions = {design.conditions[i]};
            alone.blocks.clear();
            for (const Block& block : blocks) {
                if (std::ranges::count(block.conditions, i) == 0) continue;
                alone.blocks.emplace_back(block).conditions = {0};
            }
            if (alone.blocks.empty()) continue;
            condition_tables(top)[i].blame([&] { popout::validate(alone); });
        }
        top.fail(error.what());
    }
}

}  // namespace

Setting::Keys design_keys() {
    return {"condition", "block",          "set_sizes",     "prevalence",       "practice",
            "trials",    "mix_conditions", "mix_set_sizes", "swap_probability", "streak",
            "grid",      "free_positions", "places"};
}

std::span<const Setting> condition_tables(const Setting& top) {
    const Setting* tables = top.find("condition");
    return tables ? tables->list() : std::span<const Setting>{};
}

Design read_design(const Setting& top, const NamedItems& items) {
    Design design;
    read_layout(top, design);
    read_sequence(top, design);
    const Block usual = read_trials(top, design);
    if (!usual.set_sizes.empty()) design.set_sizes = usual.set_sizes;
    design.prevalence = usual.prevalence.value_or(design.prevalence);
    design.practice = usual.practice.value_or(design.practice);
    design.trials = usual.trials.value_or(design.trials);
    design.conditions = read_conditions(condition_tables(top), items, design.grid);
    std::vector<Block> repeated = read_blocks(top, design);
    if (!design.conditions.empty()) check_design(top, design);
    design.blocks = std::move(repeated);
    return design;
}

}  // namespace cli
