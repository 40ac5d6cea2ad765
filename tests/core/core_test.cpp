#include <gmock/gmock.h>

#include <map>

#include "arena/core/errors.hpp"
#include "arena/core/keyed_stream.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"

namespace arena {
namespace {

using namespace std::string_literals;

TEST(DecodeText, EveryWayOfSavingGivesTheSameText) {
  for (const std::string& saved : {"é1\n2\n"s, "\xEF\xBB\xBFé1\r\n2\r\n"s, "é1\r2\r"s, "\xE9\x31\r\n2\r\n\x1A"s,
                                   "\xFF\xFE\xE9\0\x31\0\r\0\n\0\x32\0\n\0"s, "\xFE\xFF\0\xE9\0\x31\0\n\0\x32\0\n"s,
                                   "\xE9\0\x31\0\n\0\x32\0\n\0"s}) {
    EXPECT_EQ(decode_text(saved), "é1\n2\n") << printable(saved);
  }
}

TEST(SourceFile, LinesKeepTheirNumbersAndIndentation) {
  const SourceFile file("a.txt", "one \t\r\n\r\n  three");
  const std::vector<Line> lines = file.lines();
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(lines[0].text, "one");
  EXPECT_EQ(lines[2].number, 3);
  EXPECT_EQ(lines[2].text, "  three");
}

TEST(InputError, NamesFileLineAndCause) { EXPECT_STREQ(InputError("a.txt", 7, "no wall").what(), "a.txt:7: no wall"); }

TEST(Printable, SpellsOutWhatCouldDriveATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\0é\xFF\n"s), "a\\x1b[2J\\x00é\\xff\n");
  EXPECT_EQ(printable("\xC2\x9B"), "\\xc2\\x9b");
  EXPECT_EQ(printable("\xC0\xAF"), "\\xc0\\xaf");
  EXPECT_EQ(printable_line("a\nb"), "a\\x0ab");
}

TEST(Excerpt, NeverCutsACharacterInTwo) { EXPECT_EQ(excerpt("aéé", 4), "aé…"); }

TEST(EscapeXml, LeavesNoMarkup) { EXPECT_EQ(escape_xml("<a b='\"&'>"), "&lt;a b=&#39;&quot;&amp;&#39;&gt;"); }

TEST(ParseNumbers, TakeTheWholeTextOrNothing) {
  EXPECT_EQ(parse_integer("+12"), 12);
  EXPECT_EQ(parse_real("-1.5e1"), -15);
  for (const char* bad : {"", "12x", "1.5", "+-1", "99999999999999999999"})
    EXPECT_EQ(parse_integer(bad), std::nullopt) << bad;
  for (const char* bad : {"nan", "inf", "1,5"}) EXPECT_EQ(parse_real(bad), std::nullopt) << bad;
}

TEST(NotFound, SuggestsANearWordAndElseListsTheChoices) {
  const std::vector<std::string> agents = {"flood-fill", "wall-follower"};
  EXPECT_EQ(not_found("agent", "flodfill", agents), "agent 'flodfill' not found; did you mean 'flood-fill'?");
  EXPECT_EQ(not_found("agent", "zebra", agents), "agent 'zebra' not found; the choices are flood-fill, wall-follower");
  EXPECT_EQ(nearest("jbos", {"jobs", "seed"}), "jobs");
}

TEST(KeyedStream, IsChaCha20) {
  // The key stream for an all-zero key and nonce begins 76 b8 e0 ad a0 f1 3d 90 (RFC 8439, A.1).
  KeyedStream stream(Digest{});
  EXPECT_EQ(stream.next(), 0xade0b876);
  EXPECT_EQ(stream.next(), 0x903df1a0);
}

TEST(KeyedStream, ShufflesIntoEveryOrderEquallyOften) {
  KeyedStream stream(hash_of({"shuffle"}));
  std::map<std::vector<int>, int> counts;
  for (int trial = 0; trial < 24'000; ++trial) {
    std::vector<int> items = {0, 1, 2, 3};
    stream.shuffle(items);
    ++counts[items];
  }
  double chi_square = 0;
  for (const auto& [order, count] : counts) chi_square += (count - 1000.0) * (count - 1000.0) / 1000;
  EXPECT_EQ(counts.size(), 24);
  EXPECT_LT(chi_square, 49.7) << "the 99.9th percentile at 23 degrees of freedom";
}

TEST(Hash, MovingABoundaryChangesIt) { EXPECT_NE(hash_of({"ab", "c"}), hash_of({"a", "bc"})); }

}  // namespace
}  // namespace arena
