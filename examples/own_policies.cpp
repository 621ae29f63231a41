// A tuning, a contrast, gains of both kinds and a response rule of your own.
//     g++ -std=c++20 -O2 -march=native -Iinclude examples/own_policies.cpp -o own_policies
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <span>
#include <variant>
#include <vector>

#include <popout/experiment/simulate.hpp>

using namespace popout;

/// One dimension of two channels: warm and cool.
struct Warmth {
    static Dimensions dimensions() { return {2}; }

    static void respond(const Item& item, std::span<double> out) {
        out[1] = item.colour / blue;
        out[0] = 1 - out[1];
    }
};

/// An item is weakened by its neighbours, whatever they look like.
struct Crowding {
    std::size_t radius = 1;

    template <class V>
    static V difference(const V& /*own*/, const V& /*other*/) {
        return V(0);
    }

    template <class V>
    static V activation(const V& own, const Surround<V>& surround) {
        return own / (V(1) + surround.closeness);
    }
};

/// A channel counts by how much more it fires for targets.
struct MeanDifference {
    template <class V>
    static ChannelGains<V> gains(const Beta<V>& distractor, const Beta<V>& target) {
        return {.on = target.mean() - distractor.mean(), .off = V(0)};
    }
};

/// The gains are the activations of one example's target.
struct TemplateMatch {
    static constexpr double unit = 1;

    static std::vector<double> choose_gains(std::span<const Example<float>> examples,
                                            const Dimensions& /*dimensions*/) {
        if (examples.empty() || examples[0].targets.empty()) refuse("the example has no target");
        const auto& [maps, targets] = examples[0];
        std::vector<double> gains(maps.channels());
        for (std::size_t c = 0; c < gains.size(); ++c) gains[c] = maps(targets[0], c);
        return gains;
    }

    static void score(const FeatureMaps<float>& maps, const float* gains, Random& /*noise*/,
                      Saliency<float>& out, Saliency<float>& /*spare*/) {
        std::vector<float> sums(maps.items());
        for (std::size_t item = 0; item < maps.items(); ++item) {
            for (std::size_t c = 0; c < maps.channels(); ++c)
                sums[item] += gains[c] * maps(item, c);
        }
        out = Saliency<float>(sums);
    }
};

/// Gives up after a fixed number of items.
struct Deadline {
    double most_items = 10;

    void parameters(auto&& visit) { visit("most_items", most_items, at_least(1)); }

    template <class T>
    Response respond(const Search<T>& search, ResponseState& /*state*/) const {
        const bool found = search.present() && search.rank <= most_items;
        const auto items = static_cast<double>(search.saliency.size());
        const double inspected = found ? search.rank : std::min(most_items, items);
        return {.answer = found, .rt = 400 + 25 * inspected, .inspected = inspected};
    }
};

int main() {
    const Design design{
        .conditions = {{.target = {.colour = red}, .distractors = {{.item = {.colour = yellow}}}}},
        .set_sizes = {31}};

    using AnyGains = std::variant<MeanDifference, TemplateMatch>;
    for (const AnyGains gains : {AnyGains(MeanDifference{}), AnyGains(TemplateMatch{})}) {
        const Observer model(FeatureFrontEnd<Warmth, Crowding>(), gains, Deadline{.most_items = 5});
        const Estimate misses = simulate(model, design).error_rate({.set_size = 31});
        std::printf("%.0f%% misses\n", 100 * misses.mean);
    }
}
