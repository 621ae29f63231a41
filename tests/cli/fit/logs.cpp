// Reading people's logs as a study's [data] table says.
#include <array>
#include <functional>
#include <tuple>

#include "../harness.hpp"
#include "cli/fit/fit_plan.hpp"
#include "cli/trial_log/data_files.hpp"

namespace fit_logs_test {

using harness::mentions;
using popout::text;

const std::string two_conditions =
    "[[condition]]\nname = 'odd'\ntarget = {}\ndistractors = {colour = 'green'}\n"
    "[[condition]]\nname = 'none'\ntarget = {}\ndistractors = {}\n";
const std::string header = "subject,condition,set_size,present,correct,rt";
const std::string clean = header +
                          "\n1,odd,4,1,1,500\n1,none,8,0,1,1250\n1,odd,8,1,0,625\n1,odd,4,0,NA,NA\n"
                          "2,none,4,1,1,750\n";

struct Logs : harness::Scratch {
    std::string design = two_conditions;

    [[nodiscard]] cli::TrialLog read_all(const std::string& data) const {
        const cli::Study study = cli::parse_study(design + "[data]\n" + data, "s.toml");
        return cli::read_logs(study,
                              cli::find_logs(path(), study.top.section("data").find("files")));
    }

    [[nodiscard]] cli::TrialLog log_of(const std::string& table,
                                       const std::string& data = "") const {
        write("a.csv", table);
        return read_all(data);
    }

    [[nodiscard]] std::string refusal(const std::string& table,
                                      const std::string& data = "") const {
        return harness::error_of([&] { return log_of(table, data); });
    }

    /// Rows of "session,block,trial", whose RTs are 501, 502 and so on.
    [[nodiscard]] cli::TrialLog numbered(const cli::Names& rows,
                                         const std::string& data = "") const {
        std::string table = header + ",session,block,trial\n";
        for (std::size_t i = 0; i < rows.size(); ++i)
            table += text("1,odd,4,1,1,", 501 + i, ',', rows[i], '\n');
        return log_of(table, data);
    }
};

/// All that a fit would see.
std::string contents(const cli::TrialLog& log) {
    std::string all;
    for (const popout::Session& session : log.sessions) {
        for (const popout::LoggedTrial& trial : session.trials) {
            all += text(session.conditions[trial.condition].name, ' ', trial.set_size,
                        trial.present ? " present " : " absent ",
                        trial.scored ? text(trial.rt) : "-", trial.correct ? "; " : " wrong; ");
        }
        all += '\n';
    }
    return all;
}

/// One character for each of the first person's trials.
template <class Digit>
std::string digits(const cli::TrialLog& log, Digit of) {
    std::string all;
    for (const popout::LoggedTrial& trial : log.sessions[0].trials)
        all += text(static_cast<int>(std::invoke(of, trial)) % 10);
    return all;
}

std::string notes_of(const cli::TrialLog& log) {
    std::string all;
    for (const std::string& note : log.notes) all += note;
    return all;
}

TEST_CASE_FIXTURE(Logs, "logs as labs save them are the clean log") {
    const std::string expected =
        "odd 4 present 500; none 8 absent 1250; odd 8 present 625 wrong; odd 4 absent - wrong; \n"
        "none 4 present 750; \n";
    CHECK(contents(log_of(clean)) == expected);

    const std::string psychopy =
        "\xef\xbb\xbfkind,n,there,key_resp.keys,key_resp.rt,participant,\r\n,,,,,p1,\r\n"
        "odd,4,yes,.,0.5,p1,\r\nnone,8,no,\",\",1.25,p1,\r\nodd,8,yes,\",\",0.625,P1,\r\n"
        "odd,4,no,,,p1,\r\nnone,4,yes,.,0.75,p2,\r\n";
    CHECK(contents(log_of(psychopy,
                          "condition = 'kind'\nset_size = 'n'\npresent = 'there'\nrt_unit = 's'\n"
                          "answer = {column = 'key_resp.keys', values = {'.' = 1, ',' = 0}}")) ==
          expected);

    const std::string jspsych =
        "rt,stimulus,task,subject_id,condition,set_size,target_present,correct\n"
        "5000,\"<p>Hello,\n\"\"you\"\"</p>\",,a,,,,\nnull,+,fixation,a,odd,4,true,\n"
        "500,,search,a,odd,4,true,true\n1250,,search,a,none,8,false,true\n"
        "625,,search,a,odd,8,true,false\nnull,,search,a,odd,4,false,false\n"
        "750,,search,b,none,4,true,true\n";
    CHECK(contents(log_of(jspsych, "keep = {task = 'search'}")) == expected);

    const std::string excel =
        "Search, March\n\nSubject;Condition;Set size;Present;Error;RT\n1;Odd;4;TRUE;0;0,5\n"
        "1.0;NONE;8;FALSE;0;1,25\n;;;;;\n1;odd;8;TRUE;1;0,625\n1;odd;4;FALSE;#N/A;#N/A\n"
        "2;none;4;TRUE;0;0,75\n";
    CHECK(contents(log_of(excel, "error = 'error'\nrt_unit = 'seconds'")) == expected);

    write("s1_2.dat", "0 4 1 1 500\n1 8 0 1 1250\n");
    write("s1_10.dat", "0 8 1 0 625\n0 4 0 NA NA\n");
    write("s2_1.dat", "1 4 1 1 750\n");
    CHECK(contents(read_all("files = '*.dat'\nsubject.file_name = 's([0-9]+)'\nset_size = 2\n"
                            "present = 3\ncorrect = 4\nrt = 5\n"
                            "condition = {column = 1, values = {0 = 'odd', 1 = 'none'}}")) ==
          expected);
}

TEST_CASE_FIXTURE(Logs, "every row is counted under one rule, and unscored trials are kept") {
    const cli::TrialLog log = log_of(
        header +
            ",practice\n9,odd,4,1,1,500,no\n1,,,,,,\n1,,,,,,\n1,odd,4,1,1,500,no\n"
            "1,odd,4,1,0,50,yes\n1,odd,4,1,0,,no\n1,odd,4,1,1,199,no\n1,odd,4,1,0,0,no\n"
            "1,odd,4,1,1,200,no\n1,odd,4,1,1,900,no\n1,odd,4,1,1,901,no\n1,odd,4,1,0,500,no\n",
        "rt_window = [200, 900]\npractice_trials = 1\ndrop = {subject = [9, 8]}");
    CHECK(log.exclusions.describe() ==
          "12 rows gave 9 trials: 1 excluded by keep and drop, 2 describe no display.\n"
          "6 trials teach but are not scored: 2 practice, 1 without a response, 2 below the RT "
          "window, 1 above it.\nOf the 3 scored trials, 1 are errors, whose times are not used.\n");
    CHECK(digits(log, &popout::LoggedTrial::scored) == "000001101");
    CHECK(notes_of(log) == "drop lists '8', but no row has it in 'subject'");
}

TEST_CASE_FIXTURE(Logs, "what is ambiguous in a log is refused with its place and cause") {
    const auto row = [](const char* cells) { return text(header, '\n', cells, '\n'); };
    const std::string good = row("1,odd,4,1,1,500");
    const std::vector<std::array<std::string, 3>> cases{
        {row("1,odd,4,1,1,0.5"), "", "a.csv:2: the median RT is 0.500, which looks like seconds"},
        {good, "rt_unit = 's'", "a.csv:2: the median RT is 500, which looks like ms"},
        {good + "1,odd,4,1,1,1.250\n", "", "the point may mark thousands"},
        {row("1,od,4,1,1,500"), "", "a.csv:2:2: the study has no condition named 'od'"},
        {row("NA,odd,4,1,1,500"), "", "a.csv:2:1: subject is 'NA', but needs a value"},
        {row("1,odd,4.5,1,1,500"), "", "a.csv:2:3: the set size is 4.5"},
        {row("1,odd,65,1,1,500"), "", "a.csv:2: the set size is 65"},
        {row("1,odd,4,2,1,500"), "", "a.csv:2:4: present is '2'"},
        {row("1,odd,4,1,1,slow"), "", "a.csv:2:6: rt is 'slow'"},
        {"condition,set_size,correct,rt\nodd,4,1,500\n", "", "or write present = true"},
        {"condition,set_size,present,rt\nodd,4,1,500\n", "", "as correct, error or answer"},
        {"condition,present,correct,rt\nodd,1,1,500\n", "", "there is no column set_size"},
        {"set_size,present,correct,rt\n4,1,1,500\n", "", "must name a column as condition"},
        {std::string("\xff\xfer\0t\0\n\0", 8), "", "UTF-16"},
        {good, "rt = 'latency'", "no column 'latency'"},
        {good, "subjet = 'subject'", "did you mean 'subject'?"},
        {good, "correct = 'correct'\nerror = 'correct'", "only one of correct, error and answer"},
        {good, "rt_window = [0.2, 3]", "is always in ms"},
        {good, "task = 'condition'\nrt_windows = {od = [1, 900]}", "did you mean 'odd'?"},
        {good, "keep = {condition = 'even'}", "keep lists 'even', but no row has it"},
        {good, "present = {column = 'present', values = {0 = false}}",
         "a.csv:2:4: '1' is not among"},
        {good, "subject.file_name = '[0-9]+'", "the file's name does not match"},
        {good, "target.place = 'rt'", "a.csv:2:6: the place (counted from first_place) is 500"},
        {good, "target = {x = 'rt', y = 'present'}", "x and y count cells"},
        {good, "target.place = 'present'\ndistractors.place = 'correct'",
         "two items are in this place"},
        {good, "files = '*.tsv'", "has no file like '*.tsv'"},
    };
    for (const auto& [table, data, cause] : cases) CHECK(mentions(refusal(table, data), cause));
    design = "swap_probability = 0.5\n" + design;
    CHECK(mentions(refusal(good), "name the column as swapped"));
}

TEST_CASE_FIXTURE(Logs, "trials are put in the order in which they were run") {
    const std::vector<std::tuple<cli::Names, std::string, std::string>> cases{
        {{"1,1,1", "1,1,2", "1,2,1"}, "123", ""},
        {{"1,a,1", "1,b,2", "1,a,3"}, "123", ""},
        {{"1,1,3", "1,1,1", "1,1,2"}, "231", "put in the order"},
        {{"1,2,1", "1,1,2", "1,2,2", "1,1,1"}, "4213", "put in the order"},
        {{"2,1,1", "2,1,2", "1,1,1"}, "312", "put in the order"},
        {{"1,2,1", "1,2,2", "1,1,1"}, "123", "do not ascend"},
        {{"1,1,1", "1,1,2", "1,1,1"}, "123", "trial numbers repeat"},
    };
    for (const auto& [rows, order, note] : cases) {
        const cli::TrialLog log = numbered(rows);
        CHECK(digits(log, &popout::LoggedTrial::rt) == order);
        CHECK(mentions(notes_of(log), note));
        CHECK(notes_of(log).empty() == note.empty());
    }
    CHECK(digits(numbered({"1,1,2", "1,1,1"}, "trial = false"), &popout::LoggedTrial::rt) == "12");
}

TEST_CASE_FIXTURE(Logs, "even trials or even blocks are held out") {
    const auto held_out = [](cli::HeldOut rule, cli::TrialLog log) {
        cli::hold_out(rule, log);
        return digits(log, &popout::LoggedTrial::held_out) + notes_of(log);
    };
    using enum cli::HeldOut;
    const cli::Names rows{"1,7,2", "1,7,3", "1,7,4", "1,9,5", "2,9,1"};
    CHECK(held_out(even_trials, numbered(rows)) == "10100");
    CHECK(held_out(even_blocks, numbered(rows)) == "00010");
    CHECK(held_out(even_blocks, numbered(rows, "block_length = 2")) == "00101");
    CHECK(held_out(none, numbered(rows)) == "00000");
    const cli::Names with_fixations{"1,1,2", "1,1,4", "1,1,6"};
    CHECK(held_out(even_trials, numbered(with_fixations)) == "010");
    CHECK(mentions(held_out(even_blocks, numbered(with_fixations)), "000no scored trial is held"));
}

TEST_CASE_FIXTURE(Logs, "logged features, swaps and places replace the condition's") {
    const cli::TrialLog log = log_of(
        header +
            ",flip,tilt,sd,px,py,other\n1,odd,4,1,1,500,1,30,5,-100,100,64\n"
            "1,odd,4,0,1,500,0,NA,10,NA,NA,NA\n",
        "swapped = 'flip'\ndistractors = {spread.orientation = 'sd', place = 'other'}\n"
        "[data.target]\norientation = 'tilt'\nx = {column = 'px', scale = 0.01, offset = 3}\n"
        "y = {column = 'py', scale = 0.01}");
    const popout::Session& session = log.sessions[0];
    const popout::Condition& first = session.conditions[session.trials[0].condition];
    const popout::Condition& second = session.conditions[session.trials[1].condition];
    CHECK(first.target == popout::Item{30, popout::green});
    CHECK(first.distractors[0].item == popout::Item{0, popout::red});
    CHECK(first.distractors[0].variation.orientation == 5);
    CHECK(session.trials[0].cells == std::vector<popout::Cell>{10, 63});
    CHECK(second.distractors[0].item == popout::Item{0, popout::green});
    CHECK(second.distractors[0].variation.orientation == 10);
    CHECK(session.trials[1].cells.empty());
}

TEST_CASE_FIXTURE(Logs, "what may be a mistake in the logs gets a note") {
    design += "streak_spread.orientation = 9\n[model]\nlocations = 'learned'\n";
    std::string table = header + '\n';
    for (int i = 0; i < 10; ++i) table += text("1,odd,4,1,,\n1,odd,4,1,1,", 500 + i, '\n');
    write("b.csv", table);
    const std::string notes = notes_of(log_of(table, "subject = false"));
    for (const char* note : {"is it a copy?", "fixation", "taken as one person", "streak_spread",
                             "places are drawn at random"}) {
        CHECK(mentions(notes, note));
    }
}

}  // namespace fit_logs_test
