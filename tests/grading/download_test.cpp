#include <gmock/gmock.h>

#include "arena/core/text.hpp"
#include "referee/apps/grading/downloads/layouts.hpp"
#include "referee/apps/grading/grades/lateness.hpp"
#include "tests/grading/examples.hpp"

namespace arena::referee::grading {
namespace {

using testing::ElementsAre;
using FileList = std::vector<std::pair<std::string, std::string>>;

const std::string program = "int main() {}";

class Downloads : public testing::Test {
 protected:
  /// "name: its files" for each hand-in, with "!" after a late one's name.
  std::vector<std::string> open(const FileList& files, const FileNames& asked_for = {}) {
    std::filesystem::remove_all(workspace_.path() / "in");
    for (const auto& [name, content] : files) workspace_.write("in/" + name, content);
    download_ = open_download(workspace_.path() / "in", std::nullopt, {}, asked_for);
    std::vector<std::string> lines;
    for (const Handin& handin : download_.handins) {
      std::string line = handin.name + (handin.marked_late ? "!:" : ":");
      for (const auto& entry : entries_of(handin.path)) line += " " + entry.filename().string();
      lines.push_back(line);
    }
    return lines;
  }

  /// "student=roster id" for each match, and "student?" with the kind of any other row.
  std::vector<std::string> match(const std::string& csv, const std::string& toml = "") {
    const Roster roster = read_roster(workspace_.write("roster.csv", csv));
    const Assignment assignment = assignment_of(plain_part + toml);
    std::vector<Student> students = find_students(assignment, download_, &roster);
    set_deadlines(students, assignment.late, &roster);
    std::vector<std::string> lines;
    for (const Student& student : students) {
      const std::array<std::string, 4> kinds = {"=", "?missing", "?unmatched", "?ambiguous"};
      const bool matched = student.match == Student::Match::matched;
      lines.push_back(student.name + kinds.at(static_cast<std::size_t>(student.match)) +
                      (matched ? student.entry->id : "") + (lateness_of(student, assignment.late).late ? " late" : ""));
    }
    return lines;
  }

  test::Workspace workspace_;
  Download download_;
};

TEST_F(Downloads, OneProgramsFilesAreNotAClass) {
  for (const FileList& files : std::vector<FileList>{{{"solve.cpp", program}, {"Graph.h", ""}, {"Graph.cpp", ""}},
                                                     {{"solve.py", "import graph\nsys.stdin"}, {"graph.py", "x"}},
                                                     {{"agent.cpp", program}, {"report.pdf", ""}},
                                                     {{"src/a.cpp", program}, {"tests/t.cpp", program}}}) {
    open(files);
    EXPECT_EQ(download_.layout, Layout::one) << files[0].first;
  }
}

TEST_F(Downloads, FolderHasAFileOrFolderForEachStudentEvenIfItIsJunk) {
  EXPECT_THAT(open({{"a.cpp", program}, {"b/x.py", ""}, {"c.pdf", ""}, {"README.md", ""}, {".DS_Store", ""}}),
              ElementsAre("a:", "b: x.py", "c:"));
  EXPECT_THAT(open({{"wrapper/a.cpp", program}, {"wrapper/b.cpp", "oops"}}), ElementsAre("a:", "b:"));
  EXPECT_THAT(open({{"a/x.cpp", program}, {"a/x.h", ""}}), ElementsAre("a: x.cpp x.h"));
}

TEST_F(Downloads, CanvasFilesAreGroupedByUserAndGetTheirNamesBack) {
  EXPECT_THAT(open({{"de_la_cruz_LATE_7_901_my_2_solver-1.cpp", "#include \"graph.h\"\n" + program},
                    {"de_la_cruz_LATE_7_902_graph-12.h", ""},
                    {"王小明_8_903_part-1.cpp", program + "#include \"table-2.h\""},
                    {"王小明_8_904_table-2.h", ""},
                    {"王小明_8_905_piece-2.cpp", ""},
                    {"writer_9_text.html", ""},
                    {"LATE_anon_x7Qk2_906_a.py", ""},
                    {"added.cpp", program}}),
              ElementsAre("added:", "anon_x7Qk2!: a.py", "de_la_cruz_7!: graph.h my_2_solver.cpp",
                          "writer_9:", "王小明_8: part.cpp piece-2.cpp table-2.h"));
  EXPECT_TRUE(download_.handins[3].refusal);
}

TEST_F(Downloads, LaterCanvasUploadReplacesTheEarlier) {
  EXPECT_THAT(open({{"a_1_99_x.cpp", "old"}, {"a_1_100_x-1.cpp", "new"}}), ElementsAre("a_1: x.cpp"));
  EXPECT_EQ(read_file(download_.handins[0].path / "x.cpp"), "new");
}

TEST_F(Downloads, CanvasUploadWithNoEntryPointNeverReplacesTheProgram) {
  const std::string agent = "def act(maze): pass";
  EXPECT_THAT(open({{"a_1_50_lab-1.py", agent},
                    {"a_1_51_lab-2.py", "print(1)"},
                    {"b_2_52_lab.py", agent},
                    {"b_2_53_lab-1.py", "import lab"},
                    {"c_3_54_lab-1.py", agent},
                    {"c_3_55_lab.py", ""}}),
              ElementsAre("a_1: lab-2.py lab.py", "b_2: lab-1.py lab.py", "c_3: 55-lab.py lab.py"));
  for (const Handin& handin : download_.handins) EXPECT_EQ(read_file(handin.path / "lab.py"), agent);
}

TEST_F(Downloads, CanvasFilesThatThePartsNameKeepOrRegainThoseNames) {
  EXPECT_THAT(
      open(
          {{"ann_1001_501_part-1.py", program}, {"ann_1001_502_part-2.py", program}, {"bob_1002_503_part-1-2.py", "x"}},
          {"part-1.py", "part-2.py"}),
      ElementsAre("ann_1001: part-1.py part-2.py", "bob_1002: part-1.py"));
}

TEST_F(Downloads, CanvasFilesLoseTheUuidOfAnEighthUpload) {
  const std::string uuid = "-0f8fad5b-d9cb-469f-a165-708677289501";
  EXPECT_THAT(open({{"a_1_50_graph" + uuid + ".h", ""}, {"a_1_51_Part-1" + uuid + ".py", ""}}, {"part-1.py"}),
              ElementsAre("a_1: Part-1.py graph.h"));
}

TEST_F(Downloads, CanvasModuleGetsItsNameBackHoweverItIsImported) {
  EXPECT_THAT(open({{"a_1_50_main.py", "import sys, graph\nimport_module('heap')"},
                    {"a_1_51_graph-3.py", ""},
                    {"a_1_52_heap-1.py", ""}}),
              ElementsAre("a_1: graph.py heap.py main.py"));
}

TEST_F(Downloads, OneOddNameLeavesTheLayoutAsItIs) {
  const std::vector<std::pair<FileList, Layout>> cases = {
      {{{"a_1_50_B_7_assignsubmission_file_a.py", ""}}, Layout::canvas},
      {{{"A_1_assignsubmission_file_b_2_51_a.py", ""}}, Layout::moodle},
      {{{"a_1_50_a.py", ""}, {"b_2_51_a.py", ""}, {"C_3_assignsubmission_file/a.py", ""}}, Layout::canvas},
      {{{"a.cpp", program}, {"b.cpp", program}, {"submission_metadata.yml", ""}}, Layout::folder},
      {{{"1001.py", "x"}, {"1002.py", "x"}, {"main.py", "x"}}, Layout::folder},
      {{{"agent.py", ""}, {"run_10_20_a.txt", ""}, {"run_10_30_a.txt", ""}}, Layout::one}};
  for (const auto& [files, layout] : cases) {
    open(files);
    EXPECT_EQ(download_.layout, layout) << files[0].first;
  }
}

TEST_F(Downloads, IdThatLostDigitsMatchesOnlyTogetherWithTheName) {
  open({{"onestudent_123456789001_501_a.py", ""}, {"team_123456789002_502_a.py", ""}});
  EXPECT_THAT(match("Student,ID,Section\nStudent One,1.23457E+11,A\nStudent Two,1.23457E+11,A\n"),
              ElementsAre("onestudent_123456789001=1.23457E+11", "Student Two_1.23457E+11?missing",
                          "team_123456789002?unmatched"));
}

TEST_F(Downloads, NumbersInCanvasNamesAreNotTakenForIds) {
  EXPECT_THAT(open({{"red_1_1001_501_a.py", ""}, {"blue_1_1002_502_a.py", ""}, {"cy_1003_503_2027_a.py", ""}}),
              ElementsAre("blue_1_1002: a.py", "cy_1003: 2027_a.py", "red_1_1001: a.py"));
  EXPECT_THAT(open({{"ann_1001_70001_a.py", ""}, {"class_2027_1002_70002_a.py", ""}, {"di_LATE_7_8_70003_a.py", ""}}),
              ElementsAre("ann_1001: a.py", "class_2027_1002: a.py", "di_7!: 70003_a.py"));
  EXPECT_THAT(open({{"red_1_5_a.py", ""}, {"blue_1_6_a.py", ""}}), ElementsAre("blue_1: a.py", "red_1: a.py"));
}

TEST_F(Downloads, IdAndNameThatPointToDifferentRowsAreAmbiguous) {
  open({{"leeann_1001_501_a.py", ""}, {"other_1003_502_a.py", ""}});
  const std::string roster = "id,name\n1002,Ann Lee\n1001,Zed Q\n1003,Renamed\n";
  EXPECT_THAT(match(roster), ElementsAre("Ann Lee_1002?ambiguous", "leeann_1001?ambiguous", "other_1003=1003",
                                         "Zed Q_1001?ambiguous"));
  EXPECT_THAT(match(roster, "[owners]\nleeann_1001 = '1002'"),
              ElementsAre("Ann Lee_1002=1002", "other_1003=1003", "Zed Q_1001?missing"));
}

TEST_F(Downloads, NameOfBothAGroupAndAPersonIsAmbiguous) {
  open({{"1.cpp", program}, {"2.cpp", program}, {"3.cpp", program}});
  EXPECT_THAT(match("id,name,Group\n1,A,2\n2,B,1\n3,C,3\n"),
              ElementsAre("1?ambiguous", "2?ambiguous", "A_1?ambiguous", "B_2?ambiguous", "C_3=3"));
}

TEST_F(Downloads, ExtensionFindsAnIdThatLostItsZerosUnlessAnotherHasThem) {
  open({{"123_LATE.cpp", program}, {"07_LATE.cpp", program}, {"7_LATE.cpp", program}});
  EXPECT_THAT(
      match("id\n123\n07\n7\n", "[late]\ndue = 2027-03-02T00:00:00Z\nflat = 0.5\n[extensions]\n00123 = 1\n07 = 1"),
      ElementsAre("07=07", "123=123", "7=7 late"));
}

TEST_F(Downloads, MoodleComesInFoldersOrFlat) {
  EXPECT_THAT(open({{"A B_3_assignsubmission_file_/x.cpp", ""},
                    {"A B_3_assignsubmission_onlinetext_/onlinetext.html", ""},
                    {"C_D_4_assignsubmission_file/y.py", ""},
                    {"E_5_assignsubmission_file_z_1.cpp", ""},
                    {"E_5_assignsubmission_file_z.h", ""}}),
              ElementsAre("A B_3: x.cpp", "C_D_4: y.py", "E_5: z.h z_1.cpp"));
}

TEST_F(Downloads, PlatformIdsDecideOnTheirOwnSheetAndMeanNothingOnAnother) {
  open({{"onestudent_1_5_a.py", ""}, {"twostudent_2_6_a.py", ""}});
  EXPECT_THAT(match("Student,ID,Section\n\"Renamed, One\",1,A\n\"Two, Student\",3,A\n"),
              ElementsAre("onestudent_1=1", "Two, Student_3?missing", "twostudent_2?unmatched"));
  open({{"Student One_2_assignsubmission_file/a.py", ""}});
  EXPECT_THAT(match("id,name\n1,\"One, Student\"\n2,Student Two\n"),
              ElementsAre("Student One_2=1", "Student Two_2?missing"));
}

TEST_F(Downloads, DoubtIsListedAndOwnersSettleIt) {
  open({{"42.cpp", program}, {"twin.cpp", program}, {"u1.cpp", program}, {"u1.py", "sys.stdin"}});
  const std::string roster = "id,name,email\n0042,A,\n5,Twin,\n6,Twin,\n7,U,u1@example.edu\n";
  EXPECT_THAT(match(roster), ElementsAre("42=0042", "twin?ambiguous", "Twin_5?ambiguous", "Twin_6?ambiguous",
                                         "u1.cpp?ambiguous", "u1.py?ambiguous"));
  EXPECT_THAT(match(roster, "[owners]\ntwin = '6'\n'u1.py' = '5'"),
              ElementsAre("42=0042", "Twin_5=5", "Twin_6=6", "u1.cpp=7"));
}

TEST_F(Downloads, MoodleGroupGivesEachMemberARowAndTheWorksheetTellsWhoWasLate) {
  open({{"Team 1_1_assignsubmission_file/a.py", ""}});
  EXPECT_THAT(
      match("Identifier,Full name,Status,Group,Grade\nParticipant 1,A,No submission,Team 2,\n"
            "Participant 2,B,Submitted for grading - 2 hours late,Team 1,\nParticipant 3,C,Submitted,Team 1,\n"),
      ElementsAre("A_1?missing", "B_2=2 late", "C_3=3"));
}

TEST_F(Downloads, GradescopeGroupSharesATimeButNotItsExtensions) {
  open({{"export/submission_1/a.py", ""},
        {"export/submission_metadata.yml",
         "---\nsubmission_1:\n  :submitters:\n  - :name: A\n    :sid: 007\n    :email: a@example.edu\n"
         "  - :name: B\n    :sid:\n    :email: B@example.edu\n  :created_at: 2027-03-02 01:00:00.000000000 Z\n"}});
  EXPECT_THAT(match("SID,Email\n007,\n8,b@example.edu\n", "[late]\ndue = 2027-03-02T00:00:00Z\n[extensions]\n8 = 1"),
              ElementsAre("A_007=007 late", "B_B@example.edu=8"));
}

}  // namespace
}  // namespace arena::referee::grading
