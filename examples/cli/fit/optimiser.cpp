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

void add_scaled(Vector& sum, double factor, const Vector& term) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * term[i];
}

/// A value's usual distance from its lower bound.
double scale_of(const SearchRange& range) {
    const double room = range.start - range.low;
    return room > 0 ? room : std::min(1.0, 0.2 * (range.high - range.low));
}

/// Rows r such that r · matrix · rᵀ is the identity, for a positive definite matrix. As steps, they
/// are uncorrelated and each is one standard error long. By Gram–Schmidt.
Matrix unit_steps(const Matrix& matrix) {
    Matrix steps(matrix.size(), Vector(matrix.size()));
    Matrix images = matrix;  // Row i is steps[i] · matrix.
    for (std::size_t i = 0; i < steps.size(); ++i) {
        steps[i][i] = 1;
        for (std::size_t k = 0; k < i; ++k) {
            const double overlap = dot(steps[i], images[k]);
            add_scaled(steps[i], -overlap, steps[k]);
            add_scaled(images[i], -overlap, images[k]);
        }
        const double length = std::sqrt(dot(steps[i], images[i]));
        for (double& entry : steps[i]) entry /= length;
        for (double& entry : images[i]) entry /= length;
    }
    return steps;
}

/// The problem on the axes u = ln(value − low + offset). Parameters are scales and rates, which act
/// by their ratios; the offset, a share of the usual size, keeps the lower bound within reach.
class LogAxes {
public:
    explicit LogAxes(const Problem& problem, double share = 0.05)
        : problem_(problem), order_(problem.ranges.size()) {
        for (const SearchRange& range : problem.ranges) offsets_.push_back(share * scale_of(range));
        // Cheap values are varied first, while the replay at the base point is still in hand.
        std::iota(order_.begin(), order_.end(), std::size_t{0});
        std::stable_partition(order_.begin(), order_.end(),
                              [&](std::size_t i) { return !problem.ranges[i].costly; });
    }

    [[nodiscard]] std::size_t size() const { return offsets_.size(); }
    [[nodiscard]] const std::vector<std::size_t>& order() const { return order_; }
    [[nodiscard]] double low(std::size_t i) const { return axis(i, problem_.ranges[i].low); }
    [[nodiscard]] double high(std::size_t i) const { return axis(i, problem_.ranges[i].high); }

    [[nodiscard]] double value(std::size_t i, double u) const {
        const SearchRange& range = problem_.ranges[i];
        return u <= low(i) + 1e-9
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

    /// With the costly values, or else the cheap ones, moved at random.
    [[nodiscard]] Vector scattered(Vector u, bool costly, popout::Random& random) const {
        for (std::size_t i = 0; i < size(); ++i) {
            if (problem_.ranges[i].costly == costly)
                u[i] = std::clamp(u[i] + 0.7 * random.normal(), low(i), high(i));
        }
        return u;
    }

    /// A step of this length along one axis, or as long as there is room for, within the bounds.
    [[nodiscard]] double step_from(const Vector& u, std::size_t i, double length) const {
        length = std::min(length, (high(i) - low(i)) / 2);
        return u[i] + length <= high(i) ? length : -length;
    }

    [[nodiscard]] double moved(Vector u, std::size_t i, double step) const {
        u[i] += step;
        return (*this)(u);
    }

    /// The summed outer products of the terms' gradients, plus `ridge` on the diagonal.
    [[nodiscard]] Matrix information(const Vector& u, double ridge) const {
        (*this)(u);
        Matrix slopes(size(), problem_.terms());
        for (const std::size_t i : order_) {
            const double step = step_from(u, i, problem_.smooth ? 1e-3 : 0.1);
            static_cast<void>(moved(u, i, step));
            const Vector& terms = problem_.terms();
            for (std::size_t t = 0; t < terms.size(); ++t)
                slopes[i][t] = (terms[t] - slopes[i][t]) / step;
        }
        Matrix products(size(), Vector(size()));
        for (std::size_t i = 0; i < size(); ++i) {
            for (std::size_t j = 0; j <= i; ++j)
                products[i][j] = products[j][i] = dot(slopes[i], slopes[j]);
            products[i][i] += ridge + 1e-9 * products[i][i];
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

/// One run of NLopt. Its coordinates count standard errors from the start, so that it begins
/// knowing the curvature and needs few steps.
class Descent {
public:
    /// With gradients, it ends at a step that gains less than `enough`.
    Descent(const Problem& problem, std::span<const double> values, double enough)
        : axes_(problem),
          count_(static_cast<unsigned>(values.size())),
          start_(axes_.point(values)),
          best_(start_),
          least_(axes_(start_)),
          curvature_(axes_.information(start_, problem.smooth ? 4 : 100)),
          steps_(unit_steps(curvature_)),
          optimiser_(nlopt_create(problem.smooth ? NLOPT_LD_SLSQP
                                  : count_ > 1   ? NLOPT_LN_BOBYQA
                                                 : NLOPT_LN_NELDERMEAD,
                                  count_),
                     nlopt_destroy) {
        nlopt_set_min_objective(optimiser_.get(), evaluate, this);
        nlopt_set_maxeval(optimiser_.get(), static_cast<int>(100 + 30 * count_));
        problem.smooth ? use_gradients(enough) : use_values_alone();
    }

    Descent& at_most(int evaluations) {
        nlopt_set_maxeval(optimiser_.get(), evaluations);
        return *this;
    }

    Minimum run() {
        Vector x(count_);
        double reached = 0;
        const nlopt_result result = nlopt_optimize(optimiser_.get(), x.data(), &reached);
        if (failure_) std::rethrow_exception(failure_);
        return {axes_.values(best_), least_, result != NLOPT_MAXEVAL_REACHED};
    }

private:
    void use_gradients(double enough) {
        nlopt_add_inequality_mconstraint(optimiser_.get(), 2 * count_, overshoot, this,
                                         Vector(2 * count_, 1e-6).data());
        nlopt_set_ftol_abs(optimiser_.get(), enough);
    }

    /// A simulated misfit is jagged below about a standard error. Past a bound it is level.
    void use_values_alone() {
        nlopt_set_initial_step1(optimiser_.get(), 6);
        nlopt_set_xtol_abs1(optimiser_.get(), 0.2);
    }

    [[nodiscard]] Vector point(const double* x) const {
        Vector u = start_;
        for (unsigned k = 0; k < count_; ++k) add_scaled(u, x[k], steps_[k]);
        return u;
    }

    /// How far each value is past each of its bounds, which are slanted in these coordinates.
    static void overshoot(unsigned /*bounds*/, double* result, unsigned count, const double* x,
                          double* gradient, void* self) {
        const auto& descent = *static_cast<Descent*>(self);
        for (unsigned i = 0; i < count; ++i) {
            double u = descent.start_[i];
            for (unsigned k = 0; k < count; ++k) {
                u += x[k] * descent.steps_[k][i];
                if (gradient == nullptr) continue;
                gradient[i * count + k] = descent.steps_[k][i];
                gradient[(count + i) * count + k] = -descent.steps_[k][i];
            }
            result[i] = u - descent.axes_.high(i);
            result[count + i] = descent.axes_.low(i) - u;
        }
    }

    static double evaluate(unsigned /*count*/, const double* x, double* gradient, void* self) {
        auto& descent = *static_cast<Descent*>(self);
        try {
            return descent.misfit_at(descent.point(x), gradient);
        } catch (...) {
            // Exceptions must not cross NLopt's C frames.
            descent.failure_ = std::current_exception();
            nlopt_force_stop(descent.optimiser_.get());
            return descent.least_;
        }
    }

    double misfit_at(Vector u, double* gradient) {
        for (std::size_t i = 0; i < u.size(); ++i)
            u[i] = std::isnan(u[i]) ? best_[i] : std::clamp(u[i], axes_.low(i), axes_.high(i));
        const double misfit = axes_(u);
        if (misfit < least_) {
            least_ = misfit;
            best_ = u;
        }
        const bool asked_again = std::exchange(latest_, u) == u;
        if (gradient == nullptr) return misfit;
        // SLSQP asks for a gradient with each new step, but has no use for it if the step fails.
        if (misfit > least_ + 1 && !asked_again) {
            std::fill_n(gradient, count_, 0.0);
            return misfit;
        }
        Vector slopes(count_);
        for (const std::size_t i : axes_.order()) {
            const double bend = curvature_[i][i];
            const double step = axes_.step_from(u, i, std::min(2e-3, 0.05 / std::sqrt(bend)));
            // A forward difference errs by half its step times the curvature.
            slopes[i] = (axes_.moved(u, i, step) - misfit) / step - step * bend / 2;
        }
        for (unsigned k = 0; k < count_; ++k) gradient[k] = dot(steps_[k], slopes);
        return misfit;
    }

    LogAxes axes_;
    unsigned count_;
    Vector start_;
    Vector best_;
    double least_;
    Matrix curvature_;
    Matrix steps_;
    Vector latest_;
    std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimiser_;
    std::exception_ptr failure_;
};

/// Random points around `centre`, best first. Costly values stay, so that the points are cheap.
Matrix promising_points(const LogAxes& axes, const Vector& centre, std::size_t count,
                        popout::Random& random) {
    std::vector<std::pair<double, Vector>> tried;
    while (tried.size() < 16 * count) {
        Vector u = axes.scattered(centre, false, random);
        tried.emplace_back(axes(u), u);
    }
    std::sort(tried.begin(), tried.end());
    Matrix points;
    for (std::size_t k = 0; k < count; ++k) points.push_back(tried[k].second);
    return points;
}

/// The best cheap values for the given costly ones. It takes a single replay.
Minimum settle_cheap(const Problem& problem, Vector values) {
    std::vector<std::size_t> cheap;
    Problem part{{}, problem.terms, problem.smooth, {}};
    Vector start;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (problem.ranges[i].costly) continue;
        cheap.push_back(i);
        part.ranges.push_back(problem.ranges[i]);
        start.push_back(values[i]);
    }
    const auto with = [&](std::span<const double> chosen) -> const Vector& {
        for (std::size_t k = 0; k < cheap.size(); ++k) values[cheap[k]] = chosen[k];
        return values;
    };
    part.objective = [&](std::span<const double> chosen) {
        return problem.objective(with(chosen));
    };
    Minimum found = refine(part, start);
    found.values = with(found.values);
    return found;
}

bool needs_replays(const Problem& problem) {
    return std::ranges::any_of(problem.ranges, &SearchRange::costly);
}

/// A long search mostly follows a curved ridge among the cheap values, so short searches of all
/// values take turns with searches of those alone, until a turn gains less than `enough`.
Minimum take_turns(const Problem& problem, Minimum found, double enough) {
    for (int turn = 0; turn < 20; ++turn) {
        const double before = found.misfit;
        found = Descent(problem, found.values, enough / 20).at_most(7).run();
        if (found.converged) return found;
        found = settle_cheap(problem, found.values);
        if (before - found.misfit < enough) return found;
    }
    found.converged = false;
    return found;
}

Minimum search_from(const Problem& problem, const Vector& values) {
    Minimum found = settle_cheap(problem, values);
    if (!needs_replays(problem)) return found;
    return problem.smooth ? take_turns(problem, found, 2) : refine(problem, found.values);
}

}  // namespace

Minimum refine(const Problem& problem, std::span<const double> values) {
    if (values.empty()) return {{}, problem.objective(values)};
    return Descent(problem, values, 0.003).run();
}

Minimum minimise(const Problem& problem, std::size_t starts, popout::Random& random) {
    Vector start;
    for (const SearchRange& range : problem.ranges) start.push_back(range.start);
    Minimum best = search_from(problem, start);
    for (std::size_t i = 0; i < start.size(); ++i) {
        if (problem.ranges[i].costly) start[i] = best.values[i];
    }
    const LogAxes axes(problem);
    const Matrix others = promising_points(axes, axes.point(start), starts - 1, random);
    for (std::size_t k = 0; k < others.size(); ++k) {
        // Rival minima differ mostly in the cheap values, so the second search moves only those.
        Minimum found =
            k == 0 ? settle_cheap(problem, axes.values(others[k]))
                   : search_from(problem, axes.values(axes.scattered(others[k], true, random)));
        if (found.misfit < best.misfit) best = std::move(found);
    }
    // Starting afresh discards a stale picture of the curvature, which can end a search early.
    if (problem.smooth && needs_replays(problem)) return take_turns(problem, best, 0.5);
    return refine(problem, best.values);
}

std::vector<Uncertainty> uncertainty(const Problem& problem, std::span<const double> values) {
    // These axes are logarithmic for large values and linear near the lower bound, where a value
    // can be known to be small although its ratio to the truth is unknown.
    const LogAxes axes(problem, 1);
    const Vector u = axes.point(values);
    const Matrix steps = unit_steps(axes.information(u, 1e-4));
    std::vector<Uncertainty> result;
    for (std::size_t i = 0; i < u.size(); ++i) {
        double variance = 0;
        for (const Vector& step : steps) variance += step[i] * step[i];
        const double sd = std::sqrt(variance);
        const SearchRange& range = problem.ranges[i];
        Uncertainty& found = result.emplace_back();
        found.low = axes.value(i, u[i] - 1.96 * sd);
        found.high = axes.value(i, u[i] + 1.96 * sd);
        found.at_bound = std::min(u[i] - axes.low(i), axes.high(i) - u[i]) < 1e-4;
        found.identified = sd * std::exp(u[i]) < std::max(values[i] - range.low, scale_of(range)) &&
                           (found.low > range.low || found.high < range.high);
    }
    return result;
}

}  // namespace cli
