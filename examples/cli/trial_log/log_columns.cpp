#include "cli/trial_log/log_columns.hpp"

#include <algorithm>

namespace cli {
namespace {

const Setting& checked(const Setting& data) {
    data.allow({"files",   "subject",     "task",        "condition",    "group",
                "session", "block",       "trial",       "practice",     "set_size",
                "present", "rt",          "correct",     "error",        "answer",
                "target",  "distractors", "first_place", "keep",         "drop",
                "rt_unit", "rt_window",   "rt_windows",  "block_length", "practice_trials",
                "swapped"});
    return data;
}

/// A column that is found by its usual names, unless the study says `key = false`.
Field unless_false(const Setting& data, std::string_view key, Names usual) {
    const Setting* given = data.find(key);
    return given && given->is_flag() && !given->flag() ? Field()
                                                       : Field(data, key, std::move(usual));
}

}  // namespace

LogColumns::LogColumns(const Study& study, const Setting& data)
    : subject(unless_false(checked(data), "subject",
                           {"subject", "participant", "subject_id", "subject_nr"})),
      task(data, "task"),
      condition(data, "condition"),
      group(data, "group"),
      session(unless_false(data, "session", {"session"})),
      block(unless_false(data, "block", {"block"})),
      trial(unless_false(data, "trial", {"trial"})),
      practice(data, "practice", {"practice"}),
      set_size(data, "set_size", {"set_size"}),
      present(data, "present", {"present", "target_present"}),
      swapped(data, "swapped", study.design.swap_probability > 0 ? Names{"swapped"} : Names{}),
      rt(data, "rt", {"rt", "response_time", "key_resp.rt"}),
      correct(data, "correct", {"correct", "accuracy", "key_resp.corr"}),
      error(data, "error"),
      answer(data, "answer"),
      display(study, data),
      needs_swaps_(study.design.swap_probability > 0 && !display.logs_features()) {
    if (study.design.conditions.size() > 1 && !task.given()) {
        condition = Field(data, "condition", {"condition"});
    }
    if ((correct.given() ? 1 : 0) + (error.given() ? 1 : 0) + (answer.given() ? 1 : 0) > 1) {
        data.fail("give only one of correct, error and answer");
    }
    for (const bool keep : {true, false}) {
        for (const Setting& entry : data.section(keep ? "keep" : "drop").entries()) {
            Filter& filter = filters.emplace_back(Filter{Field::required(entry.key()), {}, keep});
            for (const Setting& value : entry.list()) filter.values.emplace_back(value);
            filter.met.resize(filter.values.size());
        }
    }
}

std::vector<Field*> LogColumns::fields() {
    std::vector<Field*> all = display.fields();
    all.insert(all.end(), {&subject, &task, &condition, &group, &session, &block, &trial, &practice,
                           &set_size, &present, &swapped, &rt, &correct, &error, &answer});
    for (Filter& filter : filters) all.push_back(&filter.field);
    return all;
}

std::vector<Names> LogColumns::needed() {
    std::vector<Names> columns;
    for (const Field* field : fields()) {
        const bool must = field->given() || field == &rt;
        if (must && !field->names().empty()) columns.push_back(field->names());
    }
    return columns;
}

void LogColumns::bind(const TableReader& table, const std::filesystem::path& file) {
    for (Field* field : fields()) field->bind(table, file);
    const auto require = [&](bool found, const Field& field, const char* advice) {
        if (found) return;
        try {
            static_cast<void>(table.column(field.names()));
        } catch (const std::invalid_argument& lack) {
            popout::refuse(lack.what(), "; in the study's [data], ", advice);
        }
    };
    require(static_cast<bool>(present), present,
            "name the column as present, or write present = true if every trial has a target");
    require(correct || error || answer, correct,
            "name a column as correct, error or answer, or write correct = true");
    require(swapped || !needs_swaps_, swapped,
            "name the column as swapped, or those of the items' features: the study has swaps");

    const std::vector<Field*> of_items = display.fields();
    describing_.assign(of_items.begin(), of_items.end());
    describing_.insert(describing_.end(), {&set_size, &present});
    const auto keep_columns = [&] {
        std::erase_if(describing_, [](const Field* field) { return !field->is_column(); });
        return !describing_.empty();
    };
    if (keep_columns()) return;
    describing_ = {&condition, &swapped, &correct, &error, &answer};
    if (!keep_columns()) describing_ = {&rt};
}

Notes LogColumns::unmet_filters() const {
    Notes notes;
    for (const Filter& filter : filters) {
        for (std::size_t i = 0; i < filter.values.size(); ++i) {
            if (filter.met[i]) continue;
            notes.push_back(popout::text(filter.keep ? "keep" : "drop", " lists ",
                                         quote(filter.values[i].text()), ", but no row has it in ",
                                         quote_all(filter.field.names())));
        }
    }
    return notes;
}

bool LogColumns::filtered_out() {
    bool out = false;
    for (Filter& filter : filters) {
        const std::string_view cell = filter.field.label();
        bool listed = false;
        for (std::size_t i = 0; i < filter.values.size(); ++i) {
            const Literal& value = filter.values[i];
            if (value.text().empty() ? !filter.field.filled() : value.matches(cell)) {
                filter.met[i] = listed = true;
            }
        }
        out = out || listed != filter.keep;
    }
    return out;
}

bool LogColumns::describes_a_trial() const {
    return std::ranges::any_of(describing_, &Field::filled);
}

std::optional<bool> LogColumns::was_correct(bool target_present) const {
    const Field& logged = error ? error : answer ? answer : correct;
    if (!logged.filled()) return std::nullopt;
    return logged.flag() == (answer ? target_present : !error);
}

}  // namespace cli
