#include <gmock/gmock.h>

#include "referee/apps/check/sanitizer_report.hpp"
#include "tests/sandbox/playground.hpp"

namespace arena::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Finished check(const std::string& name, const std::string& source) {
  const Playground ground;
  ground.write(name, source);
  return ground.arena({"check", name});
}

TEST(Check, PassesASoundAgentAndFindsItsGame) {
  const Finished checked = Playground().arena({"check", "wall-follower"});
  EXPECT_EQ(checked.status, 0) << checked.out;
  EXPECT_THAT(checked.out, AllOf(HasSubstr("is an agent for micromouse"), HasSubstr("plays the same way")));
}

TEST(Check, ShowsACompileError) {
  const Finished checked = check("typo.c", "int f(void) { return undeclared; }");
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, HasSubstr("typo.c:1:22: error"));
}

TEST(Check, AMissingFileIsBadInput) { EXPECT_EQ(Playground().arena({"check", "missing.cpp"}).status, 2); }

TEST(Check, NoticesAGeneratorSeededFromTheClock) {
  const Finished checked = check("clock.cpp", mouse_source("static std::minstd_rand0 random(time(0));"
                                                           "return {directions[random() / 8 % 4], 1};",
                                                           "#include <ctime>\n#include <random>"));
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, HasSubstr("not deterministic"));
}

TEST(Check, TracesABadIndexToItsLine) {
  const Finished checked =
      check("index.c", speaking_source("at(1L << 40)",
                                       "static const char* names[3];\n"
                                       "const char* at(volatile long index) { return names[index]; }"));
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, AllOf(HasSubstr("SIGSEGV"), HasSubstr("index.c:4: index 1099511627776 out of bounds"),
                                 HasSubstr("4 | const char* at(")));
}

TEST(Check, TracesAnExceptionToWhereItWasThrown) {
  const Finished checked = check("at.cpp", mouse_source("std::vector<int>(3).at(3) = 1;"));
  EXPECT_THAT(checked.out, HasSubstr("at.cpp:6: the exception was thrown here"));
}

TEST(CrashSite, IsTheFirstFrameOfTheLastReportThatLiesInTheSubmission) {
  const referee::Submission submission{{{"src/a.cpp", "one\n  two\nthree\n"}}};
  const std::optional<referee::SourceLine> site = referee::find_crash_site(
      "an exception was thrown\n  at src/a.cpp:1\n"
      "==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x60\n"
      "  at /usr/include/c++/12/bits/stl_vector.h:1123\n  at ./src/a.cpp:2\n  at src/a.cpp:3\n"
      "SUMMARY: AddressSanitizer: heap-use-after-free src/a.cpp:2 in f()\n",
      submission);
  ASSERT_TRUE(site);
  EXPECT_EQ(site->line, 2);
  EXPECT_EQ(site->code, "two");
  EXPECT_THAT(site->cause, HasSubstr("used after it was freed"));
}

}  // namespace
}  // namespace arena::test
