// Trials whose saliencies and ranks were worked out apart from this project, where they are at
// hand.
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "popout/observer.hpp"
#include "support/checks.hpp"
#include "support/inputs.hpp"

namespace cases_test {

using namespace popout;
using namespace support;

/// Subject, trial, target, the item's own columns, saliency and rank.
using Fields = std::vector<std::string>;

std::vector<std::vector<Fields>> trials_in(const std::filesystem::path& path) {
    std::ifstream file(path);
    std::vector<std::vector<Fields>> trials;
    std::string line;
    std::getline(file, line);
    while (std::getline(file, line)) {
        Fields row;
        std::istringstream cells(line);
        for (std::string cell; std::getline(cells, cell, ',');) row.push_back(cell);
        if (trials.empty() || !std::equal(row.begin(), row.begin() + 2, trials.back()[0].begin())) {
            trials.emplace_back();
        }
        trials.back().push_back(row);
    }
    return trials;
}

/// show(observer, rows) runs one trial. Each subject starts as a copy of `model`.
template <class AnyObserver, class Show>
void check_case(const char* name, const AnyObserver& model, Show show) {
    const auto path = std::filesystem::path(POPOUT_SHARED_DIR) / "cases" / name;
    if (!std::filesystem::exists(path)) {
        MESSAGE("skipped: there is no ", path.string());
        return;
    }
    std::map<std::string, AnyObserver> subjects;
    WorstError worst;
    for (const std::vector<Fields>& rows : trials_in(path)) {
        AnyObserver& observer = subjects.try_emplace(rows[0][0], model).first->second;
        show(observer, rows);
        std::vector<double> expected;
        expected.reserve(rows.size());
        for (const Fields& row : rows) expected.push_back(std::stod(row[row.size() - 2]));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            worst.add(observer.saliency()[i], expected[i]);
            const auto close = [&](double other) { return std::abs(other - expected[i]) < 1e-3; };
            if (std::ranges::count_if(expected, close) > 1) continue;
            REQUIRE(observer.saliency().rank(i) == std::stod(rows[i].back()));
        }
    }
    CHECK(subjects.size() == 2);
    CHECK(worst.value < 1e-3);
}

TEST_CASE("worked cases of supplied activations") {
    const auto show = [](auto& observer, const std::vector<Fields>& rows) {
        oracle::Table table;
        std::vector<std::size_t> targets;
        for (const Fields& row : rows) {
            if (row[2] == "1") targets.push_back(table.size());
            table.emplace_back();
            for (std::size_t i = 3; i + 2 < row.size(); ++i) {
                table.back().push_back(std::stod(row[i]));
            }
        }
        observer.observe(maps_of(table), targets);
    };
    check_case("activations_3.csv", Observer(SuppliedActivations{3}), show);
    check_case("activations_8.csv", Observer(SuppliedActivations{8}), show);
}

TEST_CASE("a worked case of coloured bars") {
    const std::map<std::string, double> colours{
        {"red", red}, {"yellow", yellow}, {"green", green}, {"blue", blue}};
    check_case("bars_8x8.csv", Observer<>(), [&](auto& observer, const std::vector<Fields>& rows) {
        Display display;
        for (const Fields& row : rows) {
            display.add({std::stod(row[5]), colours.at(row[6])},
                        {std::stod(row[3]), std::stod(row[4])},
                        row[2] == "1" ? Role::target : Role::distractor);
        }
        observer.observe(display);
    });
}

}  // namespace cases_test
