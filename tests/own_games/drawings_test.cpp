#include "referee/runs/games/drawings.hpp"

#include <gtest/gtest.h>

#include "arena/core/mapped.hpp"

namespace arena::referee {
namespace {

std::vector<std::size_t> turns_kept(std::size_t last_turn, const std::string& content) {
  Album album;
  for (std::size_t turn = 0; turn <= last_turn; ++turn) {
    if (album.wants(turn) || turn == last_turn) album.add({turn, turn, "", content});
  }
  return mapped(album.stored(), [](const std::string& stored) { return Drawing::from_stored(stored).turn; });
}

TEST(Album, KeepsEveryDrawingOfAShortEpisode) { EXPECT_EQ(turns_kept(3, "x"), (std::vector<std::size_t>{0, 1, 2, 3})); }

TEST(Album, KeepsEvenlySpacedDrawingsOfALongOneWithItsFirstAndLast) {
  const std::vector<std::size_t> turns = turns_kept(10'001, "x");
  ASSERT_GT(turns.size(), 250U);
  EXPECT_LE(turns.size(), 500U);
  EXPECT_EQ(turns.back(), 10'001U);
  for (std::size_t index = 0; index + 1 < turns.size(); ++index) EXPECT_EQ(turns[index], index * turns[1]);
  EXPECT_LE(turns_kept(400, std::string(100'000, 'x')).size(), 22U);
}

TEST(Drawing, LetsNothingRunInAPictureOrATerminal) {
  EXPECT_EQ(Drawing{.content = "<svg><script>alert(1)</script></svg>"}.svg().find("<script"), std::string::npos);
  EXPECT_EQ(Drawing{.content = "a <script>"}.svg().find("<script"), std::string::npos);
  EXPECT_EQ(Drawing{.content = "a\x1b[2J"}.text().find('\x1b'), std::string::npos);
}

}  // namespace
}  // namespace arena::referee
