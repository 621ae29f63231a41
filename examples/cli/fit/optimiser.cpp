#include "cli/fit/optimiser.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <memory>
#include <numeric>
#include <utility>

#include <nlopt.h>

namespace cli {
namespace {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

double dot(const Vector& a, const Vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// The problem on the axes u = ln(value − low + offset). Parameters are scales and rates, which act
/// by their ratios; the offset keeps the lower bound within reach.
class LogAxes {
public:
    explicit LogAxes(const Problem& problem) : problem_(problem), order_(problem.ranges.size()) {
        for (const SearchRange& range : problem.ranges) {
            const double room = range.start - range.low;
            offsets_.push_back(room > 0 ? 0.05 * room
                                        : std::min(1.0, 0.01 * (range.high - range.low)));
        }
        // Cheap values are varied first, while the replay at the base point is still in hand.
        std::iota(order_.begin(), order_.end(), std::size_t{0});
        std::stable_partition(order_.begin(), order_.end(),
                              [&](std::size_t i) { return !problem.ranges[i].costly; });
    }

    [[nodiscard]] std::size_t size() const { return offsets_.size(); }
    [[nodiscard]] bool smooth() const { return problem_.smooth; }
    [[nodiscard]] double low(std::size_t i) const { return axis(i, problem_.ranges[i].low); }
    [[nodiscard]] double high(std::size_t i) const { return axis(i, problem_.ranges[i].high); }

    [[nodiscard]] double value(std::size_t i, double u) const {
        const SearchRange& range = problem_.ranges[i];
        return u <= low(i)
                   ? range.low
                   : std::clamp(std::exp(u) - offsets_[i] + range.low, range.low, range.high);
    }

    [[nodiscard]] Vector values(Vector u) const {
        for (std::size_t i = 0; i < size(); ++i) u[i] = value(i, u[i]);
        return u;
    }

    [[nodiscard]] Vector point(std::span<const double> values) const {
        Vector u(size());
        for (std::size_t i = 0; i < size(); ++i) u[i] = axis(i, values[i]);
        return u;
    }

    double operator()(const Vector& u) const { return problem_.objective(values(u)); }

    /// Calls visit(i, step, misfit) for a small step along each axis.
    template <class Visit>
    void nudge(const Vector& u, Visit visit) const {
        const double length = smooth() ? 5e-4 : 0.05;
        for (const std::size_t i : order_) {
            Vector moved = u;
            const double step = u[i] + length <= high(i) ? length : -length;
            moved[i] += step;
            visit(i, step, (*this)(moved));
        }
    }

    /// The summed outer products of the terms' gradients.
    [[nodiscard]] Matrix information(const Vector& u) const {
        (*this)(u);
        Matrix slopes(size(), problem_.terms());
        nudge(u, [&](std::size_t i, double step, double /*misfit*/) {
            const Vector& moved = problem_.terms();
            for (std::size_t t = 0; t < moved.size(); ++t)
                slopes[i][t] = (moved[t] - slopes[i][t]) / step;
        });
        Matrix products(size(), Vector(size()));
        for (std::size_t i = 0; i < size(); ++i) {
            for (std::size_t j = 0; j <= i; ++j)
                products[i][j] = products[j][i] = dot(slopes[i], slopes[j]);
        }
        return products;
    }

private:
    [[nodiscard]] double axis(std::size_t i, double value) const {
        return std::log(value - problem_.ranges[i].low + offsets_[i]);
    }

    const Problem& problem_;
    Vector offsets_;
    std::vector<std::size_t> order_;
};

/// One run of NLopt, on axes stretched so that a unit step changes the misfit by about 1.
class Descent {
public:
    Descent(const LogAxes& axes, const Vector& start)
        : axes_(axes), best_(start), least_(axes(start)) {
        const Matrix information = axes.information(start);
        for (std::size_t i = 0; i < axes.size(); ++i)
            stretch_.push_back(axes.smooth() ? std::sqrt(information[i][i] + 10) : 1);
    }

    Minimum run() {
        const auto count = static_cast<unsigned>(axes_.size());
        const nlopt_algorithm method = axes_.smooth() ? NLOPT_LD_SLSQP
                                       : count > 1    ? NLOPT_LN_BOBYQA
                                                      : NLOPT_LN_NELDERMEAD;
        const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> owner(
            nlopt_create(method, count), nlopt_destroy);
        optimiser_ = owner.get();
        Vector x(count);
        for (unsigned i = 0; i < count; ++i) {
            x[i] = best_[i] * stretch_[i];
            nlopt_set_lower_bound(optimiser_, static_cast<int>(i), axes_.low(i) * stretch_[i]);
            nlopt_set_upper_bound(optimiser_, static_cast<int>(i), axes_.high(i) * stretch_[i]);
        }
        nlopt_set_min_objective(optimiser_, evaluate, this);
        nlopt_set_maxeval(optimiser_, static_cast<int>(100 + 30 * count));
        if (axes_.smooth()) {
            nlopt_set_ftol_abs(optimiser_, 0.003);
        } else {
            Vector steps(count);
            for (unsigned i = 0; i < count; ++i)
                steps[i] = std::min(0.3, (axes_.high(i) - axes_.low(i)) / 4);
            nlopt_set_initial_step(optimiser_, steps.data());
            nlopt_set_xtol_abs1(optimiser_, 0.003);
        }
        double reached = 0;
        const nlopt_result result = nlopt_optimize(optimiser_, x.data(), &reached);
        if (failure_) std::rethrow_exception(failure_);
        return {axes_.values(best_), least_, result != NLOPT_MAXEVAL_REACHED};
    }

private:
    static double evaluate(unsigned count, const double* x, double* gradient, void* self) {
        auto& descent = *static_cast<Descent*>(self);
        try {
            return descent.misfit_at({x, x + count}, gradient);
        } catch (...) {
            // Exceptions must not cross NLopt's C frames.
            descent.failure_ = std::current_exception();
            nlopt_force_stop(descent.optimiser_);
            return descent.least_;
        }
    }

    double misfit_at(Vector u, double* gradient) {
        for (std::size_t i = 0; i < u.size(); ++i)
            u[i] = std::isnan(u[i]) ? best_[i] : u[i] / stretch_[i];
        const double misfit = axes_(u);
        if (misfit < least_) {
            least_ = misfit;
            best_ = u;
        }
        if (gradient != nullptr) {
            axes_.nudge(u, [&](std::size_t i, double step, double moved) {
                gradient[i] = (moved - misfit) / step / stretch_[i];
            });
        }
        return misfit;
    }

    const LogAxes& axes_;
    Vector best_;
    double least_;
    Vector stretch_;
    nlopt_opt optimiser_ = nullptr;
    std::exception_ptr failure_;
};

/// Random points around the start, best first. Costly values stay, so that the points are cheap.
Matrix promising_points(const Problem& problem, const LogAxes& axes, const Vector& start,
                        std::size_t count, popout::Random& random) {
    std::vector<std::pair<double, Vector>> tried;
    while (tried.size() < 16 * count) {
        Vector u = start;
        for (std::size_t i = 0; i < u.size(); ++i) {
            if (!problem.ranges[i].costly)
                u[i] = std::clamp(u[i] + 0.7 * random.normal(), axes.low(i), axes.high(i));
        }
        tried.emplace_back(axes(u), u);
    }
    std::sort(tried.begin(), tried.end());
    Matrix points;
    for (std::size_t k = 0; k < count; ++k) {
        Vector& u = points.emplace_back(tried[k].second);
        for (std::size_t i = 0; i < u.size(); ++i) {
            if (problem.ranges[i].costly)
                u[i] = std::clamp(u[i] + 0.5 * random.normal(), axes.low(i), axes.high(i));
        }
    }
    return points;
}

/// In place, by Gauss–Jordan elimination; the matrix is positive definite.
void invert(Matrix& matrix) {
    for (std::size_t k = 0; k < matrix.size(); ++k) {
        const double pivot = std::exchange(matrix[k][k], 1);
        for (double& entry : matrix[k]) entry /= pivot;
        for (std::size_t i = 0; i < matrix.size(); ++i) {
            if (i == k) continue;
            const double factor = std::exchange(matrix[i][k], 0);
            for (std::size_t j = 0; j < matrix.size(); ++j) matrix[i][j] -= factor * matrix[k][j];
        }
    }
}

}  // namespace

Minimum refine(const Problem& problem, std::span<const double> values) {
    if (values.empty()) return {{}, problem.objective(values)};
    const LogAxes axes(problem);
    return Descent(axes, axes.point(values)).run();
}

Minimum minimise(const Problem& problem, std::size_t starts, popout::Random& random) {
    Vector start;
    for (const SearchRange& range : problem.ranges) start.push_back(range.start);
    const LogAxes axes(problem);
    const Matrix others = promising_points(problem, axes, axes.point(start), starts - 1, random);
    Minimum best = refine(problem, start);
    for (const Vector& point : others) {
        Minimum found = refine(problem, axes.values(point));
        if (found.misfit < best.misfit) best = std::move(found);
    }
    // Starting afresh discards a stale picture of the curvature, which can end a search early.
    return refine(problem, best.values);
}

std::vector<Uncertainty> uncertainty(const Problem& problem, std::span<const double> values) {
    const LogAxes axes(problem);
    const Vector u = axes.point(values);
    Matrix covariance = axes.information(u);
    for (std::size_t i = 0; i < u.size(); ++i) covariance[i][i] += 1e-4 + 1e-9 * covariance[i][i];
    invert(covariance);
    std::vector<Uncertainty> result;
    for (std::size_t i = 0; i < u.size(); ++i) {
        const double sd = std::sqrt(covariance[i][i]);
        // An SD of 1 on this axis is an interval whose ends differ fifty-fold.
        result.push_back({.low = axes.value(i, u[i] - 1.96 * sd),
                          .high = axes.value(i, u[i] + 1.96 * sd),
                          .at_bound = std::min(u[i] - axes.low(i), axes.high(i) - u[i]) < 1e-3,
                          .identified = sd < 1});
    }
    return result;
}

}  // namespace cli
