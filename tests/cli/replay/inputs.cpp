// What replay accepts, and how it refuses the rest.
#include "../harness.hpp"
#include "../io/tables.hpp"

namespace {

const std::string bars = "trial,target,x,y,orientation,colour\n";
const std::string two_trials =
    bars + "1,1,0,0,22.5,red\n1,0,1,1,90,green\n2,0,2,0,0,green\n2,1,1,0,22.5,red\n";

struct Replay : harness::Scratch {
    std::vector<double> saliency_of(const std::string& table, const std::string& flags = "") const {
        write("t.csv", table);
        succeed("replay t.csv " + flags);
        return harness::numbers_in(*this / "out/items.csv", "saliency");
    }

    void check_refusal(const std::string& table, std::string_view cause,
                       const std::string& flags = "") const {
        write("t.csv", table);
        CHECK(refuses("replay t.csv " + flags, cause));
    }
};

}  // namespace

TEST_CASE_FIXTURE(Replay, "exports of experiment software give the clean table's results") {
    const auto clean = saliency_of(two_trials);
    const char* psychopy =
        "\xef\xbb\xbfTarget,x,y,orientation,color,trial,key.keys,participant,\r\n"
        ",,,,,,space,p1,\r\nTrue,0.0,0.0,22.5,red,1,None,p1,\r\nFalse,1.0,1.0,90.0,green,1,,p1,\r\n"
        "False,2.0,0.0,0.0,green,2,,p1,\r\nTrue,1.0,0.0,22.5,red,2,\"['a', 'b']\",p1,\r\n";
    const char* jspsych = R"("stimulus","trial_index","is_target","x","y","orientation","color"
"<p class=""a"">Press,
then look</p>","0","undefined","null","","",""
"","1","true","0","0","22.5","red"
"","1","false","1","1","90","green"
"","2","false","2","0","0","green"
"","2","true","1","0","22.5","red")";
    const char* opensesame = R"("color","orientation","subject_nr","target","trial","x","y"
"red","22.5","7","yes","1","0","0"
"green","90","7","no","1","1","1"
"green","0","7","no","2","2","0"
"red","22.5","7","yes","2","1","0"
)";
    const char* excel =
        "Pilot;;;;;\r\n;;;;;\r\nTRIAL;Target;X;Y;Orientation;Colour\r\n1;1;0;0;22,5;Red\r\n"
        "1;0;1;1;90;Green\r\n;;;;;\r\n2;0;2;0;0;GREEN\r\n2;1;1;0;22,5;Red\r\n";
    for (const char* table : {psychopy, jspsych, opensesame, excel}) {
        CHECK(saliency_of(table) == clean);
    }
    CHECK(harness::mentions(read("out/items.csv"), "\n1,1,0,0,22.5,Red,"));
}

TEST_CASE_FIXTURE(Replay, "positions may be in pixels about the screen's centre") {
    CHECK(saliency_of(bars + "1,1,-50,-50,22.5,0\n1,0,0,0,90,2\n2,0,50,-50,0,2\n2,1,0,-50,22.5,0\n",
                      "--cell 50") == saliency_of(two_trials));
    write("t.csv", bars + "1,1,-300,0,0,red\n1,0,300,0,0,green\n");
    CHECK(harness::mentions(succeed("replay t.csv"), "in pixels"));
    write("t.csv", bars + "1,1,-0.3,0,0,red\n1,0,0.3,0,0,green\n");
    CHECK(harness::mentions(succeed("replay t.csv"), "shares of the screen"));
}

TEST_CASE_FIXTURE(Replay, "trials run by their numbers, and rows stay in the file's order") {
    const auto clean = saliency_of(two_trials);
    const std::string first = "1,1,0,0,22.5,red\n1,0,1,1,90,green\n";
    CHECK(saliency_of(bars + "10,0,2,0,0,green\n9,1,0,0,22.5,red\n10,1,1,0,22.5,red\n"
                             "9.0,0,1,1,90,green\n") ==
          std::vector{clean[2], clean[0], clean[3], clean[1]});
    CHECK(saliency_of(bars + "2,1,0,0,22.5,red\n2,0,1,1,90,green\n1,0,2,0,0,green\n"
                             "1,1,1,0,22.5,red\n",
                      "--file-order") == clean);
    CHECK(saliency_of("block," + bars + "1,1,1,0,0,22.5,red\n1,1,0,1,1,90,green\n" +
                      "2,1,0,2,0,0,green\n2,1,1,1,0,22.5,red\n") == clean);
    check_refusal(two_trials + first, "t.csv:6:1: trial '1' was on line 2 already");
}

TEST_CASE_FIXTURE(Replay, "labels that look like two spellings of one are pointed out") {
    const auto said = [this](const char* column, const char* one, const char* other) {
        write("t.csv",
              popout::text(column, ",trial,target,f1\n", one, ",1,1,1\n", other, ",1,0,0"));
        return succeed("replay t.csv");
    };
    CHECK(harness::mentions(said("subject", "anna", "Anna"), "'Anna' count as two subjects"));
    CHECK(harness::mentions(said("subject", "7", "07"), "'7' and '07' count as two subjects"));
    CHECK(harness::mentions(said("block", "easy", "easy."), "count as two blocks"));
    CHECK(said("subject", "1.1", "11").find("note") == std::string::npos);
    CHECK(said("block", "1", "1.0").find("as two") == std::string::npos);
}

TEST_CASE_FIXTURE(Replay, "a bad table is refused by line and column, and results are kept") {
    saliency_of(two_trials);
    const std::string kept = read("out/items.csv");
    check_refusal(two_trials + "2,0,1,0,0,red\n", "t.csv:6:3: two items are in the cell");
    check_refusal(bars + "1,1,0,0,0,gren\n", "t.csv:2:6: colour is 'gren'");
    check_refusal(bars + "1,1,0,0,0,120\n", "name it hue");
    check_refusal(bars + "1,1,0,0,\u221240,red\n", "t.csv:2:5: orientation is '\u221240', whose");
    check_refusal(bars + "1,2,0,0,0,red\n", "t.csv:2:2: target is '2'");
    check_refusal(bars + ",1,0,0,0,red\n", "t.csv:2:1: the item has no trial");
    check_refusal(bars + "1,1,0,0,0,red\n1,0,,,,\n", "t.csv:3:5: the item has no features");
    check_refusal(two_trials + "inf,1,0,0,0,red\n", "t.csv:6:1: the trial is 'inf'");
    check_refusal(bars, "the table has no items");
    check_refusal("trial,target,f1\n1,1,1.5\n", "t.csv:2:3: f1 is 1.5, but must be in [0, 1]");
    check_refusal("trial,target,f1\n1,1,NaN\n", "t.csv:2:3: f1 is 'NaN'");
    check_refusal(two_trials, "t.csv:4:3: x is at cell 2", "--grid 2x2");
    check_refusal(two_trials, "lambda is 2, but must be in [0, 1]", "--lambda 2");
    check_refusal(two_trials, "did you mean 'lambda'?", "--set lamda=1");
    check_refusal(two_trials, "has no trial '3'", "--explain 3");
    CHECK(refuses("replay out/items.csv", "would replace an input"));
    CHECK(read("out/items.csv") == kept);
    CHECK(harness::listing(*this / "out") ==
          std::set<std::string>{"items.csv", "run.toml", "trials.csv"});
}

TEST_CASE_FIXTURE(Replay, "tables past the limits are refused, even if they never end") {
    CHECK(refuses("replay /dev/stdin", ":100002:1: the trial has more items than the limit",
                  "(echo trial,target,f1; yes 1,0,0.5) |"));
    CHECK(refuses("replay /dev/stdin", "longer than the limit", "yes | tr -d '\\n' |"));
    std::string header = "trial,target";
    for (int channel = 1; channel <= 4097; ++channel) header += popout::text(",f", channel);
    check_refusal(header, "there are 4097 channels, but the limit is 4096");
    check_refusal(bars + "1,1,0,0,0,red\n1,0,5000,0,0,red\n", "t.csv:3:3: x is at cell 5000");
}
