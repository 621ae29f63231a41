// popout fit, on what popout simulate writes.
#include <algorithm>
#include <numeric>

#include "../harness.hpp"
#include "../io/tables.hpp"
#include "support/checks.hpp"

namespace fit_command_test {

using harness::mentions;
using popout::text;
using support::within;
using Numbers = std::vector<double>;

const std::string design =
    "observers = 2\npractice = 0\nprevalence = 0.7\nswap_probability = 0.5\nmix_conditions = true\n"
    "[[condition]]\nname = 'few'\ntarget = {}\ndistractors = {colour = 'green', count = 2}\n"
    "[[condition]]\nname = 'many'\ntarget = {}\ndistractors = {colour = 'green', count = 4}\n"
    "[model]\nresponse = 'learned'\nspeedup = 0.6\n";

struct Fit : harness::Scratch {
    void simulate(std::size_t trials, const std::string& flags = "") const {
        write("s.toml", text("trials = ", trials, '\n', design));
        succeed("simulate s.toml --no-plots --out made " + flags);
    }

    std::string fit(const std::string& keys, const std::string& flags = "--no-plots") const {
        write("s.toml", design + "[fit]\ndraws = 1\nstarts = 1\n" + keys);
        return succeed("fit s.toml --data made " + flags);
    }

    [[nodiscard]] Numbers column(const std::string& file, const std::string& name) const {
        return harness::numbers_in(*this / "out" / file, name);
    }

    /// Writes the simulated log again, with each cell of one column as change(row, cell) gives it.
    template <class Change>
    void edit(const std::string& name, Change change) const {
        cli::TableReader table = harness::table_of(read("made/trials.csv"), {{name}});
        std::string rows;
        for (const std::string& title : table.header()) rows += title + ',';
        for (std::size_t row = 0; table.next(); ++row) {
            rows += '\n';
            for (const cli::Column at : table.columns_except()) {
                const std::string cell(table.text(at));
                rows += (at == table.column({name}) ? change(row, cell) : cell) + ',';
            }
        }
        write("made/trials.csv", rows + '\n');
    }
};

TEST_CASE_FIXTURE(Fit, "a fit recovers the parameters that made the data") {
    // Without contrast the places, which the fit is not told, make no difference.
    simulate(1000, "--contrast none --lambda 0.6 --set item_time=300 --set yes_time=260");
    const Numbers truth{0.6, 300, 260, 260};
    const std::string keys = "free = ['lambda', 'item_time']\nper_condition = 'yes_time'\n";
    for (const std::string method : {"likelihood", "quantiles"}) {
        CAPTURE(method);
        const std::string output = fit(text(keys, "held_out = 'none'\nmethod = '", method, "'"),
                                       "--no-plots --pooled --contrast none");
        CHECK(output.find("too few draws") == std::string::npos);
        const Numbers value = column("parameters.csv", "value");
        const Numbers low = column("parameters.csv", "low");
        const Numbers high = column("parameters.csv", "high");
        // An interval's width is about four standard errors.
        for (std::size_t i = 0; i < truth.size(); ++i) {
            CHECK(value[i] == within(1.25 * (high[i] - low[i]), truth[i]));
            if (method == "likelihood") CHECK(high[i] - low[i] < truth[i] / 2);
        }
        CHECK(mentions(read("out/parameters.csv"), "egs+learned,all,all,many,yes_time,"));
    }
}

TEST_CASE_FIXTURE(Fit, "where what the log leaves out matters, too few draws get a warning") {
    simulate(300, "--set item_time=300");
    CHECK(mentions(fit("free = 'item_time'"), "too few draws: 2; raise [fit] draws from 1"));
}

TEST_CASE_FIXTURE(Fit, "the scores are those of the rows of predictions.csv and quantiles.csv") {
    simulate(100);
    fit("free = 'yes_time'\n[data]\npractice_trials = 5");
    const auto of_trials = [&](const char* name) { return column("predictions.csv", name); };
    const Numbers rt = of_trials("rt");
    const Numbers predicted = of_trials("predicted_rt");
    const Numbers correct = of_trials("correct");
    const Numbers likelihood = of_trials("log_likelihood");
    REQUIRE(rt == harness::numbers_in(*this / "made/trials.csv", "rt"));
    double total = 0;
    double xx = 0, xy = 0, yy = 0;
    for (const std::size_t first : {0U, 100U}) {
        double n = 0, x = 0, y = 0;
        for (std::size_t i = first + 5; i < first + 100; i += 2) {
            total += likelihood[i];
            if (correct[i] == 0) continue;
            const double a = std::log(predicted[i]), b = std::log(rt[i]);
            n += 1, x += a, y += b, xx += a * a, xy += a * b, yy += b * b;
        }
        xx -= x * x / n, xy -= x * y / n, yy -= y * y / n;
    }
    CHECK(column("scores.csv", "trials") == Numbers{94, 96});
    CHECK(column("scores.csv", "log_likelihood")[1] == within(1e-3, total));
    CHECK(column("scores.csv", "r")[1] == within(1e-4, xy / std::sqrt(xx * yy)));

    const Numbers observed = column("quantiles.csv", "observed");
    const Numbers modelled = column("quantiles.csv", "predicted");
    const Numbers held_out = column("quantiles.csv", "held_out");
    double gaps = 0;
    for (std::size_t i = 0; i < observed.size(); ++i)
        gaps += held_out[i] * std::abs(observed[i] - modelled[i]);
    CHECK(column("scores.csv", "quantile_error")[1] ==
          within(1e-6, gaps / std::reduce(held_out.begin(), held_out.end())));
}

TEST_CASE_FIXTURE(Fit, "neither threads, held-out responses nor spellings change the parameters") {
    simulate(40);
    const std::string keys = "free = ['lambda', 'yes_time']\ncompare = 'egs+rank'\nbootstrap = 2";
    fit(keys, "--no-plots --threads 3 --out first");
    fit(keys, "--no-plots --threads 1");
    for (const std::string& name : harness::listing(*this / "out"))
        CHECK(read("out/" + name) == read("first/" + name));
    CHECK(mentions(read("out/parameters.csv"), ",bootstrap,"));

    edit("rt", [](std::size_t row, const std::string& rt) { return row % 2 == 0 ? rt : "9000"; });
    edit("subject", [](std::size_t /*row*/, const std::string& name) { return name + ".0"; });
    fit(keys);
    CHECK(column("parameters.csv", "value") ==
          harness::numbers_in(*this / "first/parameters.csv", "value"));
}

TEST_CASE_FIXTURE(Fit, "recovery tells models apart, and a parameter without effect is named") {
    simulate(100);
    const std::string output =
        fit("free = ['yes_time', 'mu']\n", "--no-plots --recover --compare egs+rank");
    CHECK(column("model_recovery.csv", "best") == Numbers{1, 0, 1, 0, 0, 1, 0, 1});
    CHECK(column("recovery.csv", "true")[0] == column("parameters.csv", "value")[0]);
    CHECK(mentions(output, "Parameter recovery"));
    edit("present", [](std::size_t /*row*/, const std::string& /*cell*/) { return text(1); });
    CHECK(mentions(fit("free = ['yes_time', 'no_time']"), "not identified: no_time in 2\n"));
}

TEST_CASE_FIXTURE(Fit, "names from a log stay text in tables, plots and the page") {
    simulate(30);
    edit("block",
         [](std::size_t /*row*/, const std::string& /*cell*/) { return text("=gr\xfcn<b>"); });
    fit("free = 'yes_time'\n[data]\ntask = 'block'\ncondition = 'condition'", "");
    CHECK(mentions(read("out/scores.csv"), ",'=gr\xfcn<b>,"));
    CHECK(mentions(read("out/slopes.svg"), "=gr?n&lt;b>"));
    const std::string page = read("out/fit.html");
    CHECK(page.find('\xfc') == std::string::npos);
    CHECK(page.find("n<b>") == std::string::npos);
}

TEST_CASE_FIXTURE(Fit, "a faulty [fit] table is refused with its cause") {
    simulate(4);
    const std::vector<std::pair<std::string, std::string>> cases{
        {"free = 'lamda'", "did you mean 'lambda'?"},
        {"free = 'mu'\nfixed = 'mu'", "both fixed and fitted"},
        {"bounds.lambda = [0.5, 2]", "must be in (0.5, 1]"},
        {"compare = 'gs2'", "such as gs2+threshold"},
        {"[data]\npractice_trials = 3", "subject '1' has no trial to fit"},
    };
    for (const auto& [keys, cause] : cases) {
        write("s.toml", text(design, "[fit]\n", keys));
        CHECK(refuses("fit s.toml --data made --no-plots", cause));
    }
}

}  // namespace fit_command_test
