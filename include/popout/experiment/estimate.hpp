// Means with confidence intervals, and least-squares lines.
#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>
#include <span>

#include "popout/detail/isa.hpp"

namespace popout::inline POPOUT_ISA {

/// Stands for a figure that the data do not determine.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// A mean and its 95% confidence interval.
struct Estimate {
    double mean = missing;
    double low = missing;
    double high = missing;
};

namespace detail {

/// The 97.5th percentile of Student's t. It is exact up to 2 degrees of freedom, and then the
/// Cornish–Fisher series (Abramowitz & Stegun, 26.7.5), within 0.2%.
inline double t_975(std::size_t degrees) {
    if (degrees == 1) return std::tan(0.475 * std::numbers::pi);
    if (degrees == 2) return 0.95 / std::sqrt(2 * 0.975 * 0.025);
    const double v = 1 / static_cast<double>(degrees);
    return 1.959964 + v * (2.372271 + v * (2.822499 + v * (2.555850 + v * 1.589534)));
}

}  // namespace detail

/// Over independent values, such as one for each observer. Missing values are left out.
inline Estimate estimate(std::span<const double> values) {
    std::size_t count = 0;
    double mean = 0;
    double squares = 0;
    for (const double value : values) {
        if (std::isnan(value)) continue;
        const double gap = value - mean;
        mean += gap / static_cast<double>(++count);
        squares += gap * (value - mean);
    }
    if (count < 2) return {.mean = count == 0 ? missing : mean};
    const double reach =
        detail::t_975(count - 1) * std::sqrt(squares / static_cast<double>(count * (count - 1)));
    return {mean, mean - reach, mean + reach};
}

/// Accumulates pairs (x, y). Pairs with a missing value are left out.
class Regression {
public:
    void add(double x, double y) {
        if (std::isnan(x) || std::isnan(y)) return;
        count_ += 1;
        const double dx = x - mean_x_;
        const double dy = y - mean_y_;
        mean_x_ += dx / count_;
        mean_y_ += dy / count_;
        xx_ += dx * (x - mean_x_);
        xy_ += dx * (y - mean_y_);
        yy_ += dy * (y - mean_y_);
    }

    /// Adds another's pairs, centred on their own means.
    void pool_within(const Regression& other) {
        xx_ += other.xx_;
        xy_ += other.xy_;
        yy_ += other.yy_;
    }

    [[nodiscard]] double slope() const { return xx_ > 0 ? xy_ / xx_ : missing; }
    [[nodiscard]] double correlation() const {
        return xx_ * yy_ > 0 ? xy_ / std::sqrt(xx_ * yy_) : missing;
    }

private:
    double count_ = 0;
    double mean_x_ = 0;
    double mean_y_ = 0;
    double xx_ = 0;
    double xy_ = 0;
    double yy_ = 0;
};

}  // namespace popout::inline POPOUT_ISA
