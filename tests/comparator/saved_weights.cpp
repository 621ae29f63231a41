// The weight format: exact, versioned, and safe against damage.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <string>

#include <doctest/doctest.h>

#include "comparator/oracle.hpp"

using namespace popout;
using namespace comparator_test;
using Net = GatedComparatorNet<>;

namespace {

Net small_net(std::uint64_t seed) {
    return Net({.inputs = 2, .encoder = {2}, .comparison_units = 2, .seed = seed});
}

std::string replaced(std::string csv, const std::string& from, const std::string& to) {
    return csv.replace(csv.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("comparator: any float comes back from the weight format bit for bit") {
    Random random(1);
    Net net({.inputs = 300});
    ComparatorWeights weights = net.weights();
    for (const WeightMatrix& matrix : weights.layout().matrices()) {
        for (std::size_t nth = 0; nth < matrix.size(); ++nth) {
            const auto any = std::bit_cast<float>(static_cast<std::uint32_t>(random.next()));
            weights.velocity()[matrix.index(nth)] = std::abs(any) < 1e19F ? any : 7.038531e-26F;
        }
    }
    weights.set_updates(123'456'789'012);
    load_weights(net, save_weights(weights));
    CHECK(net.weights() == weights);
}

TEST_CASE("comparator: format 1 stays readable, and so do bare weights") {
    const std::string bare =
        "Wm,0,0,2\nWd,0,0,-1.5\nbc,0,0,0.25\nWo,0,1,-1\r\nWo,0,0,3\nbo,0,0,0\nbo,0,1,0.5\n";
    Net net({.inputs = 1, .encoder = HiddenLayers::none(), .comparison_units = 1});
    load_weights(net,
                 "matrix,row,column,value\nformat,0,0,1\nupdates,0,0,7\n" + bare + "end,0,0,10\n");
    CHECK(net.weights().updates() == 7);
    load_weights(net, bare);
    net.present_sample(std::array{1});
    const double z = 1 / (1 + std::exp(-(2 - 1.5 + 0.25)));
    CHECK(net.present_candidate(std::array{1}) == doctest::Approx(1 / (1 + std::exp(0.5 - 4 * z))));
}

TEST_CASE("comparator: weights that are cut short anywhere are refused") {
    const std::string csv = save_weights(small_net(1).weights());
    Net net = small_net(2);
    const ComparatorWeights before = net.weights();
    for (std::size_t length = 0; length + 1 < csv.size(); ++length) {
        CHECK_REFUSED(load_weights(net, csv.substr(0, length)), "cut short");
    }
    CHECK(net.weights() == before);
}

TEST_CASE("comparator: weights of another shape or format are refused") {
    Net net;
    const std::string csv = save_weights(net.weights());
    const auto of = [](const Net::Settings& settings) {
        return save_weights(Net(settings).weights());
    };
    CHECK_REFUSED(load_weights(net, of({.inputs = 21})),
                  "W1 has no row 20, column 0: in this network its shape is 20 by 15");
    CHECK_REFUSED(load_weights(net, of({.inputs = 19})), "another shape");
    CHECK_REFUSED(load_weights(net, of({.encoder = {15, 10, 10}})), "no matrix 'W3'");
    CHECK_REFUSED(load_weights(net, replaced(csv, "format,0,0,1", "format,0,0,2")),
                  "line 2 of the weights: the weights are in format 2");
    CHECK_REFUSED(load_weights(net, replaced(csv, "W1,0,1,", "W1,0,0,")),
                  "two values for row 0, column 0");
    CHECK_REFUSED(load_weights(net, replaced(csv, "velocity_bo,0,0,0", "velocity_bo,0,0,nan")),
                  "is nan");
    CHECK(save_weights(net.weights()) == csv);
}

TEST_CASE("comparator: weights that diverged come back too") {
    Net net = small_net(1);
    load_weights(
        net, replaced(save_weights(net.weights()), "velocity_bo,0,0,0", "velocity_bo,0,0,1e20"));
    Random random(1);
    const Stimuli stimuli = StimulusGenerator{.sets = 1, .width = 2, .flip = 0.5}(random);
    CHECK(ComparatorTrainer(net, stimuli).train(40) == TrainingOutcome::diverged);
    Net copy = small_net(2);
    load_weights(copy, save_weights(net.weights()));
    CHECK(copy.weights() == net.weights());
}

TEST_CASE("comparator: damaged weights are refused, or load as a network that works") {
    const std::string csv = save_weights(small_net(1).weights());
    const std::vector<std::string> insertions{",",           "\n",        "-",
                                              "e38",         "e-400",     "nan",
                                              "inf",         "9",         "99999999999999999999",
                                              "end,0,0,3\n", "velocity_", std::string(1, '\0')};
    Random random(7);
    int refused = 0;
    constexpr int attempts = 4000;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        std::string damaged = csv;
        for (std::size_t edits = 1 + random.below(3); edits > 0; --edits) {
            const std::size_t place = random.below(damaged.size());
            const std::size_t kind = random.below(4);
            if (kind == 0) damaged[place] = static_cast<char>(random.next());
            if (kind == 1) damaged.erase(place, 1 + random.below(30));
            if (kind == 2) damaged.insert(place, insertions[random.below(insertions.size())]);
            if (kind == 3) damaged.insert(place, csv.substr(random.below(csv.size()), 40));
        }
        Net net = small_net(2);
        if (refusal([&] { load_weights(net, damaged); }) != "(not refused)") {
            ++refused;
            CHECK(net.weights() == small_net(2).weights());
            continue;
        }
        net.present_sample(std::array{0, 1});
        CHECK(unit_interval.contains(net.present_candidate(std::array{1, 1})));
    }
    CHECK(refused > attempts / 2);
    CHECK(refused < attempts);
}
