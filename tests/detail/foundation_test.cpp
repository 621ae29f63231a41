// Random streams, threads, range checks and the SIMD helpers.
#include <map>
#include <set>
#include <vector>

#include "popout/detail/degrees.hpp"
#include "popout/detail/noise.hpp"
#include "popout/detail/random.hpp"
#include "popout/detail/threads.hpp"
#include "support/checks.hpp"
#include "support/oracle.hpp"

namespace foundation_test {

using namespace popout;
using namespace support;

/// The Kolmogorov–Smirnov distance, scaled so that 2 is passed by chance once in 1,500.
double distance_from(double (*cdf)(double), const std::function<double()>& draw) {
    std::vector<double> values(32'000);
    std::ranges::generate(values, draw);
    std::ranges::sort(values);
    const auto count = static_cast<double>(values.size());
    WorstError worst;
    for (std::size_t i = 0; i < values.size(); ++i) {
        worst.add(cdf(values[i]), static_cast<double>(i) / count);
    }
    return worst.value * std::sqrt(count);
}

double normal_cdf(double x) { return 0.5 * std::erfc(-x / std::sqrt(2)); }

TEST_CASE("a stream is SplitMix64") {
    Random random;
    random.resume(1234567);
    CHECK(random.next() == 6457827717110365317U);
    CHECK(random.next() == 3203168211198807973U);
    CHECK(random.next() == 9817491932198370423U);
}

TEST_CASE("streams differ by seed, observer and purpose") {
    std::set<std::uint64_t> draws;
    for (std::uint64_t key = 0; key < 400; ++key) {
        for (const Purpose purpose : {Purpose::displays, Purpose::response}) {
            Random random(key / 20, key % 20, purpose);
            draws.insert({random.next(), random.next()});
        }
    }
    CHECK(draws.size() == 1600);
}

TEST_CASE("draws follow their distributions") {
    Random random(1);
    CHECK(distance_from([](double x) { return x; }, [&] { return random.uniform(); }) < 2);
    CHECK(distance_from([](double x) { return 1 - std::exp(-x); },
                        [&] { return random.exponential(); }) < 2);
    CHECK(distance_from(normal_cdf, [&] { return random.normal(); }) < 2);
}

TEST_CASE("a shuffle gives every order equally often") {
    Random random(2);
    std::map<std::array<int, 3>, double> counts;
    for (int i = 0; i < 12'000; ++i) {
        std::array order{0, 1, 2};
        random.shuffle(order);
        ++counts[order];
    }
    CHECK(counts.size() == 6);
    for (const auto& entry : counts) CHECK(entry.second == binomial(12'000, 1.0 / 6));
}

TEST_CASE("noise by the register is normal, and the same in float and double") {
    Random narrow(3);
    Random wide(3);
    WorstError gap;
    std::vector<double> left;
    CHECK(distance_from(normal_cdf, [&] {
              if (left.empty()) {
                  const auto floats = detail::normal_block<float>(narrow);
                  const auto doubles = detail::normal_block<double>(wide);
                  for (std::size_t i = 0; i < floats.size(); ++i) gap.add(floats[i], doubles[i]);
                  left.assign(floats.begin(), floats.end());
              }
              const double value = left.back();
              left.pop_back();
              return value;
          }) < 2);
    CHECK(gap.value < 1e-4);
}

TEST_CASE_TEMPLATE("the cosine in degrees is accurate, and exact at right angles", T, float,
                   double) {
    const auto cosine = [](double angle) -> double {
        return detail::cos_degrees(detail::Pack<T>(static_cast<T>(angle))).get(0);
    };
    WorstError worst;
    for (int quarter = -3000; quarter <= 3000; ++quarter) {
        const double angle = quarter / 4.0;
        worst.add(cosine(angle), oracle::cosine(angle));
        if (quarter % 360 == 0) CHECK(cosine(angle) == std::round(oracle::cosine(angle)));
    }
    CHECK(worst.value < 10 * std::numeric_limits<T>::epsilon());
}

TEST_CASE("a range check names the value and the range") {
    CHECK_REFUSES("x is 1.5, but must be in [0, 1]", check_range("x", 1.5, unit_interval));
    CHECK_REFUSES("x is 0, but must be in (0, 2]", check_range("x", 0, above(0, 2)));
    CHECK_REFUSES("x is inf, but must be finite and at least 3",
                  check_range("x", infinity, at_least(3)));
    CHECK_REFUSES("x is nan, but must be finite", check_range("x", not_a_number, any_finite));
    CHECK_NOTHROW(check_range("x", 1, unit_interval));
}

TEST_CASE("parallel_for runs each job once, and rethrows the first failure") {
    for (const std::size_t threads : {0U, 1U, 5U}) {
        std::vector<int> runs(100);
        parallel_for(runs.size(), threads, [&](std::size_t job) { ++runs[job]; });
        CHECK(runs == std::vector(100, 1));
        CHECK_REFUSES("job 40.", parallel_for(100, threads, [](std::size_t job) {
                          if (job >= 40) refuse("job ", job, '.');
                      }));
    }
    CHECK_REFUSES("threads is 5000", parallel_for(1, 5000, [](std::size_t) {}));
}

}  // namespace foundation_test
