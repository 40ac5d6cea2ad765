#include <gmock/gmock.h>

#include "arena/core/errors.hpp"
#include "referee/base/sheets/ids.hpp"
#include "referee/base/sheets/moment.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/sheets/roster.hpp"
#include "tests/support/workspace.hpp"

namespace arena::referee {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Roster roster_of(const std::string& bytes, const std::string& id_heading = "") {
  const test::Workspace workspace;
  return read_roster(workspace.write("roster.csv", bytes), id_heading);
}

/// "id|name" for each entry.
std::vector<std::string> people(const std::string& bytes, const std::string& id_heading = "") {
  std::vector<std::string> people;
  for (const RosterEntry& entry : roster_of(bytes, id_heading).entries) people.push_back(entry.id + "|" + entry.name);
  return people;
}

std::string as_utf16(const std::string& latin1) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : latin1) bytes += {letter, '\0'};
  return bytes;
}

TEST(Roster, FormsThatSpreadsheetsSaveGiveTheSamePeople) {
  for (const std::string& bytes : std::vector<std::string>{
           "name,id\n\"Ré, A\",007\n\"B \"\"b\"\"\",8\n",
           "\xEF\xBB\xBFName;ID;Quiz\r\nRé, A;007;7,5\r\nB \"b\";8;1,25\r\n;;\r\n",
           "sep=;\r\nName;Student ID\r\nR\xE9, A;=\"007\"\r\nB \"b\";8",
           "Class list, spring\n\nname, id,\n \"Ré, A\" , 007,\n\nB \"b\", 8,\n",
           "name,id\r\"Ré, A\",\"=\"\"007\"\"\"\rB \"b\",8\r",
           as_utf16("Name\tID\r\nR\xE9, A\t007\r\nB \"b\"\t8\r\n"),
       }) {
    EXPECT_THAT(people(bytes), ElementsAre("007|Ré, A", "8|B \"b\"")) << bytes;
  }
}

TEST(Roster, CanvasExportHasRowsThatAreNobody) {
  const Roster roster = roster_of(
      "Student,ID,SIS User ID,SIS Login ID,Section,Lab (12)\n,,,,,Manual Posting\n    Points Possible,,,,,100\n"
      "\"One, Student\",101,0042,one@example.edu,A,\n");
  EXPECT_EQ(roster.kind, Roster::Kind::canvas);
  EXPECT_EQ(roster.points_row, 2);
  ASSERT_EQ(roster.entries.size(), 1);
  EXPECT_THAT(roster.entries[0].other_ids, ElementsAre("0042", "one@example.edu"));
}

TEST(Roster, MoodleWorksheetIsKnownInAnyLanguage) {
  EXPECT_THAT(people("Identifier,\"Full name\",Grade\n\"Participant 31\",\"Student One\",\n"),
              ElementsAre("31|Student One"));
  EXPECT_THAT(people("Identifiant;Nom complet;Statut;Note;Note maximale\nParticipant 31;Élève Un;Remis;;20,00\n"),
              ElementsAre("31|Élève Un"));
}

TEST(Roster, WorksheetColumnsAreFoundByContentAndPlace) {
  const Roster roster = roster_of(
      "ID,a,b,c,d,e,f,g,h,i,j,k,l,m\n"
      "Teilnehmer/in71,One,1@example.edu,Physik,Abgegeben - 1 Tag zu spät,,8.3.2027 9:00,,Gruppe 1,5,10,Ja,9.3.2027 "
      "9:00,-\n"
      "Teilnehmer/in72,Two,2@example.edu,,Keine Abgabe,,1.3.2027 9:00,,Gruppe 2,5,10,Ja,-,2.3.2027 9:00\n");
  const RosterEntry& one = roster.entries[0];
  EXPECT_THAT((std::array{one.id, one.name, one.email, one.status, one.due, one.group, one.submitted}),
              ElementsAre("71", "One", "1@example.edu", "Abgegeben - 1 Tag zu spät", "8.3.2027 9:00", "Gruppe 1",
                          "9.3.2027 9:00"));
  EXPECT_EQ(roster.columns.maximum, 10);
  EXPECT_EQ(roster_of("id,name,email,grade,out of\nstudent1,A,a@example.edu,,10\n").kind, Roster::Kind::plain);
}

TEST(Roster, NumberedLoginsMakeNoWorksheet) {
  for (const char* csv :
       {"username,name,section,year,major,email\nstudent01,A,1,2027,CS,a@example.edu\n",
        "id,name,section,year,major,email\nStudent 01,A,1,2027,CS,a@example.edu\n", "Identifier,name\nstudent01,A\n"})
    EXPECT_EQ(roster_of(csv).kind, Roster::Kind::plain) << csv;
}

TEST(Ids, WhatASpreadsheetMadeOfThemIsUndone) {
  for (const char* text :
       {"1001.0", "1001,00", "1.001E+03", "1,001e+03", "1,001", "1.001", "1 001", "1'001", "1,001.00", "'1001"})
    EXPECT_THAT(restored_ids({text}), ElementsAre("1001")) << text;
  for (const char* text : {"007", "1e5", "10.5", "12.34.56", "s1001.0", "a.b"})
    EXPECT_THAT(restored_ids({text}), ElementsAre(text));
  EXPECT_THAT(restored_ids({"1.000", "1.001"}), ElementsAre("1000", "1001"));
  EXPECT_THAT(restored_ids({"1.000", "1001.000"}), ElementsAre("1", "1001"));
  EXPECT_THAT(restored_ids({"1.01E+03", "1.011E+03"}), ElementsAre("1010", "1011"));
}

TEST(Ids, LostDigitsAreNotTakenForZeros) {
  EXPECT_THAT(restored_ids({"1.23457E+11", "1E+11"}), ElementsAre("123457??????", "100000??????"));
  EXPECT_THAT(shortened_forms("123456789012"), Contains("123457??????"));
  EXPECT_THAT(shortened_forms("99999999999"), Contains("100000??????"));
}

TEST(Roster, BareListAndNamedColumnAreRead) {
  EXPECT_THAT(people("name,id\nA,1\nTotal,\n"), ElementsAre("1|A"));
  EXPECT_THAT(people("one\ntwo\n"), ElementsAre("one|one", "two|two"));
  EXPECT_THAT(people("Kurs;Matrikel\nA;0042\n", "matrikel"), ElementsAre("0042|"));
  EXPECT_THAT(people("First name,Last name,SID\nStudent,One,1\n"), ElementsAre("1|Student One"));
}

TEST(Roster, UnusableFileIsRefusedWithItsCause) {
  EXPECT_THAT([] { roster_of("Kurs;Matrikel\nA;0042\n"); }, ThrowsMessage<InputError>(HasSubstr("--id-column")));
  EXPECT_THAT([] { roster_of("id,name\n1,\"a\n2,b\n"); }, ThrowsMessage<InputError>(HasSubstr(":2: a quote opens")));
  EXPECT_THAT([] { roster_of("PK\x03\x04"); }, ThrowsMessage<InputError>(HasSubstr("save it as CSV")));
  EXPECT_THAT([] { roster_of("id,name\n"); }, ThrowsMessage<InputError>(HasSubstr("nobody")));
}

TEST(Sheet, SettingACellLeavesEveryOtherByteAlone) {
  Sheet sheet("s.csv",
              "\xEF\xBB\xBF"
              "a;\"b\nc\"; d \r\n\r\n1;2\n3;\"4\";");
  EXPECT_EQ(sheet.line(2), 4);
  sheet.set(2, 2, "7,5");
  sheet.set(3, 1, "x");
  sheet.set(3, 0, "y;z");
  EXPECT_EQ(sheet.bytes(),
            "\xEF\xBB\xBF"
            "a;\"b\nc\"; d \r\n\r\n1;2;7,5\n\"y;z\";\"x\";");
}

TEST(Names, FoldingIgnoresCaseAccentsAndOrderInAnyAlphabet) {
  EXPECT_EQ(folded("Garci\xCC\x81"
                   "a-O'Neil, JOSÉ"),
            "garciaoneiljose");
  EXPECT_EQ(folded("ИВАНОВ, Пётр"), folded("ивановпётр"));
  EXPECT_THAT(folded_orders("小明 王"), Contains("王小明"));
}

TEST(Names, FileNamesAreInert) {
  EXPECT_EQ(safe_file_name("../x"), "x");
  EXPECT_EQ(safe_file_name("=cmd()"), "cmd");
  EXPECT_EQ(safe_file_name("--a/<b>\n"), "a_b");
  EXPECT_EQ(safe_file_name(".."), "unnamed");
  EXPECT_EQ(safe_file_name("Пётр 王_7"), "Пётр_王_7");
  EXPECT_LE(safe_file_name(std::string(500, 'x')).size(), 120);
}

TEST(Moments, SpreadsheetDatesAreReadUnlessDayAndMonthAreInDoubt) {
  const std::pair<const char*, const char*> cases[] = {
      {"02.03.2027 10:00", "2027-03-02T10:00:00"}, {"2.3.27 10:00:30", "2027-03-02T10:00:30"},
      {"02.03.2027", "2027-03-02T23:59:59"},       {"3/15/2027 1:05 PM", "2027-03-15T13:05:00"},
      {"15/03/2027 9:05", "2027-03-15T09:05:00"},  {"3/15/27 9:05", "2027-03-15T09:05:00"},
      {"3/3/2027", "2027-03-03T23:59:59"},         {"2027/3/1 9:05", "2027-03-01T09:05:00"}};
  for (const auto& [text, time] : cases) {
    EXPECT_EQ(iso_moment(parse_moment(text, "UTC").value_or(0), "UTC"), std::string(time) + "+00:00") << text;
  }
  for (const char* text : {"3/1/2027 10:00", "3/1/27 10:00", "3/1/2027"})
    EXPECT_FALSE(parse_moment(text, "UTC")) << text;
}

TEST(Moments, DatesInWordsAreReadInAnyLanguage) {
  for (const char* text : {"Freitag, 5. März 2027, 21:05",
                           "vendredi 5 mars 2027 à 21h05",
                           "viernes, 5 de marzo de 2027, 9:05 p. m.",
                           "sexta-feira, 5 mar. 2027, 21:05",
                           "venerdì, 5 marzo 2027, 21:05",
                           "vrijdag, 5 maart 2027, 21:05",
                           "piątek, 5 marca 2027, 21:05",
                           "pátek, 5. března 2027, 21.05",
                           "perjantaina 5. maaliskuuta 2027, 21.05",
                           "2027. március 5., péntek, 21:05",
                           "5 Mart 2027, Cuma, 9:05 ÖS",
                           "divendres, 5 de març 2027, 21:05",
                           "יום שישי, 5 במרץ 2027, 21:05",
                           "пʼятниця, 5 березня 2027, 21:05",
                           "Παρασκευή, 5 Μαρτίου 2027, 9:05 μμ",
                           "الجمعة، 5 مارس 2027، 9:05 م",
                           "יום שישי, 5 מרץ 2027, 9:05 PM",
                           "Thứ Sáu, 5 tháng 3 2027, 9:05 CH",
                           "2027年03月5日 星期五 下午9:05",
                           "2027年 03月 5日(金曜日) 21:05",
                           "Jumat, 5 Maret 2027, 21:05",
                           "fredag, 5 mars 2027, 21:05",
                           "Mar 5, 2027 at 9:05\u202FPM",
                           "5-Mar-27 21:05",
                           "5. 3. 2027 21:05"}) {
    EXPECT_EQ(iso_moment(parse_moment(text, "UTC").value_or(0), "UTC"), "2027-03-05T21:05:00+00:00") << text;
  }
}

TEST(Moments, WordsThatAreStrangeOrMeanTwoMonthsAreNotGuessedAt) {
  for (const char* text : {"5 March 2027 9:05 PST", "5. März 2027, 9:05 abends", "5 listopada 2027, 21:05",
                           "31. Februar 2027, 9:05", "Friday 3/5/2027 9:05", "5 มีนาคม 2570 21:05"})
    EXPECT_FALSE(parse_moment(text, "UTC")) << text;
  EXPECT_EQ(parse_moment("piątek, 5 listopada 2027, 21:05", "UTC"), parse_moment("2027-11-05 21:05", "UTC"));
  EXPECT_EQ(parse_moment("utorak, 5. listopada 2027., 21:05", "UTC"), parse_moment("2027-10-05 21:05", "UTC"));
}

TEST(Moments, DaysKeepTheTimeOnTheClockWhenTheClocksChange) {
  const std::string zone = "America/New_York";
  EXPECT_EQ(iso_moment(days_after(*parse_moment("2026-10-31 20:00", zone), 1.5, zone), zone),
            "2026-11-02T08:00:00-05:00");
  EXPECT_EQ(iso_moment(days_after(*parse_moment("2027-03-13 20:00", zone), 1, zone), zone),
            "2027-03-14T20:00:00-04:00");
}

}  // namespace
}  // namespace arena::referee
