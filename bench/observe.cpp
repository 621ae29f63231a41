// One observe() call at a time from a user's loop, on displays made beforehand. Each case runs
// beside PlainObserver, and reports the target's mean rank to show that both do the same work.
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "plain_observer.hpp"
#include "popout/display/sequence.hpp"
#include "popout/features/circular_tuning.hpp"
#include "popout/observer.hpp"
#include "popout/saliency/search_order.hpp"
#include "support.hpp"

namespace bench {
namespace {

/// Too many for a branch predictor to learn by heart.
constexpr std::size_t stock = 2048;

std::vector<popout::Display> displays_of(const popout::Design& design) {
    popout::TrialSequence sequence(design, schedule(design)[0], popout::Random());
    std::vector<popout::Display> displays;
    while (displays.size() < stock) displays.push_back(sequence.next());
    return displays;
}

/// Times rank_of(input) over the inputs that make() returns.
template <class Make, class RankOf>
void add_loop(const std::string& name, Make make, RankOf rank_of) {
    benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
        const auto inputs = make();
        RankOf run = rank_of;
        double ranks = 0;
        for ([[maybe_unused]] auto iteration : state) {
            ranks = 0;
            for (const auto& input : inputs) ranks += run(input);
        }
        state.counters["rank"] = ranks / stock;
        count_items(state, stock);
    });
}

template <class Plain, class Model>
void add_case(const std::string& name, const popout::Design& design, Model model) {
    const auto make = [design] { return displays_of(design); };
    add_loop("observe/" + name, make, [model](const popout::Display& display) mutable {
        return model.observe(display).rank;
    });
    add_loop("observe/" + name + "/plain", make,
             [plain = Plain()](const popout::Display& display) mutable {
                 return plain.observe(display);
             });
}

template <std::size_t channels>
void add_circular(const std::string& suffix, const popout::Design& design) {
    const popout::CircularTuning tuning{.orientation_channels = channels, .hue_channels = 0};
    add_case<PlainObserver<channels>>(popout::text(channels, "_channels", suffix), design,
                                      popout::Observer(popout::FeatureFrontEnd(tuning)));
}

template <class Row>
std::vector<std::vector<Row>> random_rows(std::size_t items) {
    popout::Random random;
    std::vector<std::vector<Row>> trials(stock, std::vector<Row>(items));
    for (auto& rows : trials) {
        for (Row& row : rows)
            std::ranges::generate(row, [&] { return static_cast<float>(random.uniform()); });
    }
    return trials;
}

template <std::size_t channels>
void add_supplied(std::size_t items) {
    using Row = typename PlainObserver<channels>::Row;
    const std::string name = popout::text("observe/supplied_", items, 'x', channels);
    const auto make = [items] { return random_rows<Row>(items); };
    add_loop(name, make,
             [model = popout::Observer(popout::SuppliedActivations{channels}),
              maps = popout::FeatureMaps()](const std::vector<Row>& rows) mutable {
                 maps.assign({rows[0].data(), rows.size() * channels}, channels);
                 return model.observe(maps, {0}).rank;
             });
    add_loop(name + "/plain", make,
             [plain = PlainObserver<channels>()](const std::vector<Row>& rows) mutable {
                 return plain.observe(rows);
             });
}

void add_ordering(std::size_t items) {
    const auto make = [items] {
        std::vector<popout::Saliency<>> trials;
        for (const auto& rows : random_rows<std::array<float, 1>>(items))
            trials.emplace_back(std::span(rows[0].data(), items));
        return trials;
    };
    const std::string name = popout::text("order/", items);
    add_loop(name, make,
             [order = popout::SearchOrder()](const popout::Saliency<>& saliency) mutable {
                 order.sort(saliency);
                 return static_cast<double>(order.items()[0]);
             });
    add_loop(name + "/plain", make,
             [order = std::vector<std::size_t>(items)](const popout::Saliency<>& saliency) mutable {
                 std::iota(order.begin(), order.end(), std::size_t{0});
                 std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
                     return saliency[a] > saliency[b];
                 });
                 return static_cast<double>(order[0]);
             });
}

const bool registered = [] {
    using Plain = PlainObserver<8>;
    const popout::Observer paper;
    add_case<Plain>("8x8", conjunction(31), paper);
    add_case<Plain>("6x6", conjunction(19, {6, 6}), paper);
    add_case<Plain>("12x12", conjunction(31, {12, 12}), paper);
    add_case<Plain>("32x32_sparse", conjunction(31, {32, 32}), paper);
    add_case<Plain>("32x32", conjunction(311, {32, 32}), paper);
    add_case<Plain>("100x100", conjunction(3111, {100, 100}), paper);
    add_case<Plain>("free", conjunction(31, {8, 8, true}), paper);
    add_case<Plain>("free_32x32", conjunction(311, {32, 32, true}), paper);
    add_case<Plain>("distinct", conjunction(31, {}, 10), paper);
    add_case<Plain>("distinct_full_6x6", conjunction(36, {6, 6}, 10), paper);
    add_case<PlainObserver<8, double>>("double", conjunction(31), popout::Observer<double>());
    add_case<PlainObserver<10>>(
        "10_channels", conjunction(31),
        popout::Observer(popout::FeatureFrontEnd(popout::GuidedSearchTuning{.with_size = true})));
    add_circular<3>("", conjunction(31));
    add_circular<32>("", conjunction(31));
    add_circular<270>("", conjunction(31));
    add_circular<2700>("", conjunction(31));
    add_circular<12>("_distinct", conjunction(36, {6, 6}, 10));
    add_supplied<3>(31);
    add_supplied<8>(31);
    add_supplied<270>(31);
    for (const std::size_t items : {7U, 31U, 311U, 3111U}) add_ordering(items);
    return true;
}();

}  // namespace
}  // namespace bench
