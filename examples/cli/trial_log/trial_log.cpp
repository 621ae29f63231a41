#include "cli/trial_log/trial_log.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include <popout/display/generator.hpp>
#include <popout/experiment/objective.hpp>

#include "cli/io/numbers.hpp"
#include "cli/study/choice.hpp"
#include "cli/trial_log/log_columns.hpp"
#include "cli/trial_log/scoring_rules.hpp"
#include "cli/trial_log/trial_order.hpp"

namespace cli {
namespace {

/// Numbers labels in the order in which their keys first appear.
class LabelIndex {
public:
    std::size_t operator()(std::string_view label) {
        // Most rows repeat the label of the row before.
        if (!latest_ || !same_text(label, latest_->first)) latest_ = &look_up(label);
        return latest_->second;
    }

    Names names;

private:
    using Entry = std::pair<const std::string, std::size_t>;

    const Entry& look_up(std::string_view label) {
        if (const auto known = by_spelling_.find(label); known != by_spelling_.end()) return *known;
        const auto [entry, added] = by_key_.emplace(label_key(label), names.size());
        if (added) names.emplace_back(label);
        return *by_spelling_.emplace(label, entry->second).first;
    }

    const Entry* latest_ = nullptr;
    std::map<std::string, std::size_t, std::less<>> by_spelling_;
    std::map<std::string, std::size_t> by_key_;
};

class LogReader {
public:
    explicit LogReader(const Study& study)
        : design_(study.design),
          data_(study.top.section("data")),
          columns_(study, data_),
          rules_(data_),
          generator_(design_.grid, design_.places) {
        for (const popout::Condition& condition : design_.conditions) {
            condition_names_.push_back(condition.name);
        }
        if (study.top.find("set_sizes") && design_.set_sizes.size() == 1) {
            only_set_size_ = design_.set_sizes[0];
        }
        data_.read("block_length", block_length_, popout::between(1, 1e9));
    }

    void read(const std::filesystem::path& file, std::size_t number) {
        TableReader table = open(file);
        columns_.bind(table, file);
        const std::string stem = file.stem().string();
        std::vector<double> rts;
        std::size_t first_line = 0;
        while (table.next()) {
            ++log_.exclusions.rows;
            if (columns_.filtered_out()) {
                ++log_.exclusions.filtered;
            } else if (!columns_.describes_a_trial()) {
                ++log_.exclusions.undescribed;
            } else if (const double rt = add_trial(table, stem, number); rt > 0) {
                if (rts.empty()) first_line = table.line();
                rts.push_back(rt);
            }
        }
        note_copy(rts, table.file());
        rules_.check_unit(std::move(rts), popout::text(table.file(), ':', first_line));
        log_.notes.push_back(table.skipped());
        if (!columns_.subject) ++files_without_subject_;
    }

    TrialLog finish() {
        const Notes unmet = columns_.unmet_filters();
        if (people_.empty()) {
            const Exclusions& counts = log_.exclusions;
            popout::refuse("the logs hold no trial: of ", counts.rows, " rows, ", counts.filtered,
                           " are excluded by keep and drop and ", counts.undescribed,
                           " describe no display", unmet.empty() ? "" : "; " + unmet[0]);
        }
        log_.notes.insert(log_.notes.end(), unmet.begin(), unmet.end());
        rules_.check_tasks(tasks_.names);
        std::map<Order, Names> orders;
        for (auto& [key, record] : people_) {
            record.person.task = tasks_.names[key.first];
            record.person.subject = subjects_.names[key.second];
            record.session.grid = design_.grid;
            record.session.places = design_.places;
            orders[restore_order(record.person, record.session)].push_back(record.person.subject);
            number_trials(record.person, record.session, block_length_);
            rules_.apply(record.person, record.session, log_.exclusions);
            record.variants.clear();
            log_.people.push_back(std::move(record.person));
            log_.sessions.push_back(std::move(record.session));
        }
        note_orders(orders);
        note_doubts();
        log_.groups = groups_.names;
        return std::move(log_);
    }

private:
    struct Record {
        Person person;
        popout::Session session;
        /// By condition, swap and logged features.
        std::map<std::tuple<std::size_t, bool, std::vector<double>>, std::size_t> variants;
    };

    TableReader open(const std::filesystem::path& file) {
        try {
            return {file, columns_.needed()};
        } catch (const std::invalid_argument& error) {
            if (std::string_view(error.what()).find("no column") == std::string_view::npos) throw;
            popout::refuse(error.what(),
                           "\nThe study's [data] names the columns, as in rt = \"latency\", and "
                           "the logs, as in files = \"*.csv\"");
        }
    }

    void note_copy(const std::vector<double>& rts, const std::string& file) {
        if (rts.size() < 10) return;
        const std::size_t digest = std::hash<std::string_view>()(
            {reinterpret_cast<const char*>(rts.data()), rts.size() * sizeof(double)});
        if (const auto [first, added] = files_by_rts_.emplace(digest, file); !added) {
            log_.notes.push_back(popout::text(file, " has the same RTs as ", first->second,
                                              ", and both are used; is it a copy?"));
        }
    }

    void note_orders(const std::map<Order, Names>& orders) {
        for (const auto& [order, subjects] : orders) {
            if (order == Order::as_logged) continue;
            log_.notes.push_back(popout::text(
                order == Order::restored ? "trials were put in the order of their numbers"
                : order == Order::blocks_unsorted
                    ? "the blocks' numbers do not ascend, and the rows' order stands"
                    : "trial numbers repeat within a block, yet each row is taken as a trial",
                ", for ", subjects.size() == 1 ? "subject " : "subjects ", quote_all(subjects)));
        }
    }

    void note_doubts() {
        Notes& notes = log_.notes;
        for (const std::string& gap : columns_.display.gaps()) notes.push_back(gap);
        if (files_without_subject_ > 0) {
            notes.emplace_back("each file without a subject column is taken as one person");
        }
        const Exclusions& counts = log_.exclusions;
        if (5 * counts.unanswered > counts.rows - counts.filtered - counts.undescribed) {
            notes.emplace_back(
                "over a fifth of the trials have no response; if those rows are fixation or "
                "feedback, pick out the trials with [data.keep]");
        }
    }

    /// Returns its RT.
    double add_trial(const TableReader& table, const std::string& stem, std::size_t file) {
        const LogColumns& row = columns_;
        const std::size_t task = tasks_(row.task ? name_in(row.task) : "");
        const std::pair key(task, subjects_(row.subject ? row.subject.text() : stem));
        if (!latest_ || latest_->first != key) latest_ = &*people_.try_emplace(key).first;
        Record& record = latest_->second;
        const std::size_t condition = condition_of_row(table);

        popout::LoggedTrial trial{.present = row.present.flag()};
        const bool swapped = row.swapped && row.swapped.flag();
        const auto [variant, added] = record.variants.try_emplace(
            {condition, swapped, row.display.features(trial.present)}, record.variants.size());
        if (added) {
            popout::Condition shown = design_.conditions[condition];
            if (swapped && shown.distractors.empty()) row.swapped.fail("there is no distractor");
            if (swapped) std::swap(shown.target, shown.distractors[0].item);
            record.session.conditions.push_back(
                row.display.vary(std::move(shown), std::get<2>(variant->first)));
        }
        trial.condition = variant->second;
        trial.set_size = set_size_of_row(table, record.session.conditions[trial.condition]);
        check_display(table, condition, record.session.conditions[trial.condition], trial);
        trial.cells = row.display.cells(trial.present, trial.set_size);

        const std::optional<bool> correct = row.was_correct(trial.present);
        trial.correct = correct.value_or(false);
        trial.rt =
            correct && row.rt.filled() ? row.rt.number() * rules_.ms_per_unit() : popout::missing;
        trial.scored = !(row.practice.filled() && row.practice.flag());
        trial.group = groups_(row.group ? name_in(row.group) : condition_names_[condition]);
        if (trial.group >= popout::max_groups) {
            fail(table,
                 popout::text("there are more groups than the limit of ", popout::max_groups));
        }
        record.person.origins.push_back(
            {file, place_in_order(row.session), place_in_order(row.block),
             row.trial.filled() ? row.trial.number() : popout::missing});
        return record.session.trials.emplace_back(std::move(trial)).rt;
    }

    /// A condition may well be called "none".
    static std::string_view name_in(const Field& field) {
        const std::string_view label = field.label();
        return label.empty() ? field.text() : label;
    }

    std::size_t condition_of_row(const TableReader& table) {
        if (!columns_.condition && condition_names_.size() == 1) return 0;
        const Field& field = columns_.condition ? columns_.condition : columns_.task;
        if (!field) {
            fail(table,
                 "the study has several conditions, so its [data] must name a column as "
                 "condition");
        }
        const std::string_view name = name_in(field);
        const std::size_t label = condition_labels_(name);
        if (label == condition_of_label_.size()) {
            const auto exact = std::ranges::find(condition_names_, name);
            const auto index = exact == condition_names_.end()
                                   ? index_of(name, condition_names_)
                                   : static_cast<std::size_t>(exact - condition_names_.begin());
            if (!index) {
                field.fail(popout::text("the study has no condition named ", quote(name), ", only ",
                                        quote_all(condition_names_),
                                        "; rename it, or translate it with values in [data]"));
            }
            condition_of_label_.push_back(*index);
        }
        return condition_of_label_[label];
    }

    [[nodiscard]] std::size_t set_size_of_row(const TableReader& table,
                                              const popout::Condition& condition) const {
        if (columns_.set_size) {
            return columns_.set_size.whole("the set size", popout::between(1, popout::max_items));
        }
        if (condition.fixes_set_size()) return condition.counted() + 1;
        if (only_set_size_ > 0) return only_set_size_;
        fail(table,
             "there is no column set_size; name one in the study's [data], or give the "
             "study a single value in set_sizes");
    }

    /// Whether a condition's items fit a set size depends only on their counts.
    void check_display(const TableReader& table, std::size_t condition,
                       const popout::Condition& shown, const popout::LoggedTrial& trial) {
        if (!checked_.insert({condition, shown.counted(), trial.set_size, trial.present}).second)
            return;
        try {
            popout::Random random;
            generator_.compose(shown, trial.set_size, trial.present, random);
        } catch (const std::invalid_argument& error) {
            fail(table, error.what());
        }
    }

    /// A session or block counts by its number or, if it has a name, by when that first appears.
    double place_in_order(const Field& field) {
        if (!field.filled()) return 0;
        const std::size_t label = block_labels_(field.text());
        if (label == place_of_label_.size()) {
            const std::optional<double> number = Literal(block_labels_.names[label]).number();
            place_of_label_.push_back(
                number.value_or(TrialOrigin::first_name + static_cast<double>(label)));
        }
        return place_of_label_[label];
    }

    [[noreturn]] static void fail(const TableReader& table, const std::string& cause) {
        popout::refuse(table.file(), ':', table.line(), ": ", cause);
    }

    const popout::Design& design_;
    const Setting& data_;
    LogColumns columns_;
    ScoringRules rules_;
    popout::DisplayGenerator generator_;
    Names condition_names_;
    std::size_t only_set_size_ = 0;
    std::size_t block_length_ = 0;

    LabelIndex subjects_, tasks_, groups_, condition_labels_, block_labels_;
    std::vector<std::size_t> condition_of_label_;
    std::map<std::pair<std::size_t, std::size_t>, Record> people_;  // By task and subject.
    std::map<std::size_t, std::string> files_by_rts_;
    std::size_t files_without_subject_ = 0;
    decltype(people_)::value_type* latest_ = nullptr;
    std::set<std::tuple<std::size_t, std::size_t, std::size_t, bool>> checked_;
    std::vector<double> place_of_label_;
    TrialLog log_;
};

}  // namespace

std::string label_key(std::string_view label) {
    const std::optional<double> number = parse_number(label);
    // Long codes would be rounded into each other, and "1.10" is not the label "1.1".
    const bool whole = number && label.size() < 16 && *number == std::trunc(*number);
    std::string key = whole ? popout::text(*number) : std::string(label);
    for (char& c : key) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return key;
}

TrialLog read_logs(const Study& study, const std::vector<std::filesystem::path>& files) {
    if (study.design.conditions.empty()) {
        study.top.fail("the study needs a [[condition]], to say what the displays held");
    }
    LogReader reader(study);
    for (std::size_t i = 0; i < files.size(); ++i) reader.read(files[i], i);
    return reader.finish();
}

}  // namespace cli
