// The models as the papers write them: slow, in double precision, and sharing no code with the
// library.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numbers>
#include <span>
#include <vector>

#include "popout/display/display.hpp"

namespace oracle {

using Row = std::vector<double>;
using Table = std::vector<Row>;  // Items by channels.
using Tuning = std::function<Row(const popout::Item&)>;

inline double radians(double degrees) { return degrees * std::numbers::pi / 180; }

inline double cosine(double degrees) {
    return std::fmod(std::abs(degrees), 180) == 90
               ? 0
               : std::cos(radians(std::remainder(degrees, 360)));
}

inline Tuning categorical(double exponent, bool with_size = false) {
    return [=](const popout::Item& item) {
        const double steep = cosine(2 * item.orientation);
        const double right = cosine(2 * item.orientation - 90);
        Row row;
        for (const double v : {steep, -steep, -right, right}) {
            row.push_back(std::pow(std::max(0.0, v), exponent));
        }
        for (const double peak : {0, 1, 2, 3}) {
            row.push_back(std::cbrt(std::max(0.0, 1 - std::abs(item.colour - peak))));
        }
        if (with_size) row.insert(row.end(), {item.size, 1 - item.size});
        return row;
    };
}

/// Von Mises curves, exp(κ(cos Δ − 1)) with κ = 1/width².
inline Tuning circular(int orientations, int hues, double orientation_width, double hue_width) {
    return [=](const popout::Item& item) {
        Row row;
        const auto add = [&](int count, double angle, double width) {
            for (int k = 0; k < count; ++k) {
                row.push_back(std::exp((cosine(angle - 360.0 * k / count) - 1) /
                                       std::pow(radians(width), 2)));
            }
        };
        add(orientations, 2 * item.orientation, 2 * orientation_width);
        add(hues, 90 * item.colour, hue_width);
        return row;
    };
}

struct Neighbour {
    double response;
    double distance;
};
using Contrast = std::function<double(double, const std::vector<Neighbour>&)>;

inline Contrast local(double background = 0.5, double threshold = 0) {
    return [=](double own, const std::vector<Neighbour>& neighbours) {
        double sum = background * own;
        double weights = background;
        for (const auto& [other, distance] : neighbours) {
            if (std::abs(own - other) > threshold) sum += std::abs(own - other) / distance;
            weights += 1 / distance;
        }
        return own * sum / weights;
    };
}

inline double excess(double own, const std::vector<Neighbour>& neighbours) {
    double sum = own;
    for (const auto& [other, distance] : neighbours) {
        if (own - other > 0.1) sum += (own - other) / distance;
    }
    return std::min(1.0, 0.5 * own * sum / static_cast<double>(1 + neighbours.size()));
}

inline Table activations(const popout::Display& display, const Tuning& tuning = categorical(0.25),
                         const Contrast& contrast = local(), double radius = 2) {
    Table responses;
    for (std::size_t i = 0; i < display.size(); ++i) responses.push_back(tuning(display.item(i)));
    Table result = responses;
    for (std::size_t i = 0; i < display.size(); ++i) {
        std::vector<std::size_t> others;
        std::vector<Neighbour> neighbours;
        for (std::size_t j = 0; j < display.size(); ++j) {
            const double dx = display.position(i).x - display.position(j).x;
            const double dy = display.position(i).y - display.position(j).y;
            if (j == i || std::max(std::abs(dx), std::abs(dy)) >= radius + 0.5) continue;
            others.push_back(j);
            neighbours.push_back({0, std::hypot(dx, dy)});
        }
        for (std::size_t c = 0; c < result[i].size(); ++c) {
            for (std::size_t k = 0; k < others.size(); ++k) {
                neighbours[k].response = responses[others[k]][c];
            }
            result[i][c] = contrast(responses[i][c], neighbours);
        }
    }
    return result;
}

struct Belief {
    double alpha;
    double beta;
};

/// One term of equation 2.
inline double surprise(double f, double rho) { return (f - rho) * (f - rho) / (rho * (1 - rho)); }

/// The bracket of equation 3.
inline double expected_surprise(double f, const Belief& belief) {
    const auto [a, b] = belief;
    return (a + b - 1) * (a + b - 2) / ((a - 1) * (b - 1)) * f * f - 2 * (a + b - 1) / (b - 1) * f +
           a / (b - 1);
}

/// Experience-Guided Search. Arrays are indexed by the paper's t.
struct Model {
    explicit Model(std::size_t channels, double mu = 25, double nu = 10)
        : priors{{nu, mu}, {mu, nu}},
          beliefs{std::vector(channels, priors[0]), std::vector(channels, priors[1])} {}

    [[nodiscard]] double saliency(const Row& f, bool plug_in = false) const {
        double s = 0;
        for (std::size_t i = 0; i < f.size(); ++i) {
            for (const int t : {0, 1}) {
                const Belief b = beliefs[t][i];
                s += (1 - 2 * t) * (plug_in ? surprise(f[i], b.alpha / (b.alpha + b.beta))
                                            : expected_surprise(f[i], b));
            }
        }
        return s;
    }

    /// Equation 5.
    void learn(const Table& items, std::span<const std::size_t> targets, double lambda = 0.3) {
        for (std::size_t x = 0; x < items.size(); ++x) {
            for (std::size_t i = 0; i < items[x].size(); ++i) {
                Belief& b = beliefs[std::ranges::count(targets, x)][i];
                b = {b.alpha + items[x][i], b.beta + 1 - items[x][i]};
            }
        }
        for (const int t : {0, 1}) {
            for (Belief& b : beliefs[t]) {
                b = {lambda * priors[t].alpha + (1 - lambda) * b.alpha,
                     lambda * priors[t].beta + (1 - lambda) * b.beta};
            }
        }
    }

    Belief priors[2];
    std::vector<Belief> beliefs[2];
};

template <class Values>
double rank(const Values& values, std::size_t item) {
    double result = 0.5;
    for (const auto other : values) {
        result += other > values[item] ? 1 : other == values[item] ? 0.5 : 0;
    }
    return result;
}

/// E[g(ρ)] under a Beta, by the trapezium rule over the log odds, where the integrand is smooth
/// and its tails vanish.
inline double expectation(const Belief& belief, const std::function<double(double)>& g) {
    constexpr double step = 0.01;
    const auto [a, b] = belief;
    const double mean = a / (a + b);
    double sum = 0;
    double mass = 0;
    for (int k = -3000; k <= 3000; ++k) {
        const double rho = 1 / (1 + std::exp(-step * k));
        const double density =
            std::exp(a * std::log(rho / mean) + b * std::log((1 - rho) / (1 - mean)));
        sum += g(rho) * density;
        mass += density;
    }
    return sum / mass;
}

}  // namespace oracle
