#include "arena/minesweeper/tools/tools.hpp"

#include <gmock/gmock.h>

#include "arena/core/text.hpp"
#include "arena/minesweeper/rules/episode.hpp"
#include "arena/minesweeper/tools/review.hpp"
#include "tests/minesweeper/fixtures.hpp"

namespace arena::games::minesweeper {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

ToolResult solve(std::string text, const ToolRequest& request = {.format = "json"}) {
  return MinesweeperTools().solve(file_of(std::move(text)), request);
}

std::string show(std::string text, const ToolRequest& request = {}) {
  return MinesweeperTools().show(file_of(std::move(text)), nullptr, request).output;
}

Playthrough played(const Deal& deal, std::vector<std::string> actions, std::string rule = "safe") {
  return {{"", encode(deal)}, {{"first_click", std::move(rule)}}, std::move(actions)};
}

Reveal last_reveal(const Playthrough& playthrough) { return review_episode(playthrough).steps.back().reveals.back(); }

TEST(MinesweeperSolve, JsonHoldsAllFiveAnswers) {
  EXPECT_EQ(solve("5x1/2\n.1..F").output,
            R"({"consistent": true, "solutions": "2", "unique": false, "safe": [[3,0]], "mines": [], "undecided": [], )"
            R"("probabilities": [[0.5, null, 0.5, 0.0, 1.0]], "conflict": null, "method": "automaton"})"
            "\n");
}

TEST(MinesweeperSolve, ProbabilitiesNestOnceForEachDimension) {
  EXPECT_THAT(solve("2x1x2/?\n1 .\n\n. 1").output, HasSubstr("[[[null, 0.5]], [[0.5, null]]]"));
}

TEST(MinesweeperSolve, AnInconsistentPositionNamesItsConflict) {
  const std::string position = "7x3/1\n.......\n.1...1.\n.......";
  EXPECT_THAT(solve(position).output, HasSubstr(R"("clues": [[1,1], [5,1]], "mine_count": true, "minimal": true)"));
  EXPECT_THAT(solve(position, {}).output, HasSubstr("the 1 at (1,1), the 1 at (5,1), with a total of 1 mine"));
  EXPECT_FALSE(solve(position).failed);
}

TEST(MinesweeperSolve, APositionBeyondTheBudgetSaysSoAndFails) {
  KeyedStream random = seeded("lattice");
  const std::vector<std::int8_t> numbers =
      numbers_of(lay_mines({{31, 31}, 380, random.next_key()}, 0, FirstClick::safe));
  Position lattice{{31, 31}, {}, std::vector(numbers.size(), Position::hidden)};
  for (int cell = 0; cell < lattice.size(); cell += 3) {
    lattice.cells[cell] = numbers[cell] == mine_number ? Position::hidden : static_cast<std::uint8_t>(numbers[cell]);
  }
  const ToolResult result =
      solve(write_position(lattice, "position"), {.format = "json", .options = {{"budget", "1"}, {"conflicts", "1"}}});
  EXPECT_TRUE(result.failed);
  EXPECT_THAT(result.note, HasSubstr("too hard to count"));
  EXPECT_THAT(result.output, HasSubstr(R"("consistent": null, "solutions": null)"));
}

TEST(MinesweeperSolve, BadOptionsAreRefused) {
  const auto with = [](const Settings& options) {
    return refusal([&] { solve("2x2/1\n..\n..", {.options = options}); });
  };
  EXPECT_THAT(with({{"method", "countng"}}), HasSubstr("did you mean 'counting'"));
  EXPECT_THAT(with({{"method", "automaton"}}), HasSubstr("one dimension"));
  EXPECT_THAT(with({{"budget", "0"}}), HasSubstr("--budget takes a number from 1"));
}

TEST(MinesweeperShow, ABoardHasItsNumbersAndItsStart) {
  EXPECT_THAT(show("2 3\n1 2\n0 1 0\n0 0 1\n"), HasSubstr("0 |>1 * 2 |\n1 | 1 2 * |\n"));
}

TEST(MinesweeperShow, APositionHasItsProbabilities) {
  EXPECT_THAT(show("5x1/2\n.1..F"), HasSubstr("| 50%   1 50%   S   F |"));
  EXPECT_THAT(show("5x1/2\n.1..F", {.format = "svg"}), HasSubstr(">50%</text>"));
}

TEST(MinesweeperShow, APositionConvertsToTheOtherFormat) {
  EXPECT_EQ(show("3x1/1\n.1F", {.options = {{"as", "mine"}}}), "3x1x1\nH1F\n");
}

TEST(MinesweeperReview, TheFirstRevealIsAGuessOnlyWhenUnprotected) {
  const ShuffledBoard board{{5, 4}, 5};
  EXPECT_EQ(last_reveal(played(board, {reveal({0})})).judgement, Judgement::free);
  const Reveal blind = last_reveal(played(board, {reveal({0})}, "unprotected"));
  EXPECT_EQ(blind.judgement, Judgement::fair_guess);
  EXPECT_NEAR(blind.risk, 0.25, 1e-9);
}

TEST(MinesweeperReview, EachRevealIsJudgedByWhatTheAgentSaw) {
  const auto judged = [](const char* rows, int start, int cell) {
    return last_reveal(played(board_of(rows, start), {reveal({cell})})).judgement;
  };
  EXPECT_EQ(judged("*....", 1, 4), Judgement::certain);
  EXPECT_EQ(judged("*....", 1, 0), Judgement::needless_guess);
  EXPECT_EQ(judged(".*..*", 0, 1), Judgement::known_mine);
  EXPECT_EQ(judged("*.......*", 1, 8), Judgement::fair_guess);
  EXPECT_EQ(judged("*.......*", 1, 0), Judgement::rash_guess);
  EXPECT_EQ(judged("*.\n..\n..", 4, 0), Judgement::coin_toss);
}

TEST(MinesweeperReview, AGuessInASealedPocketIsNoMistakeThoughOtherCellsAreSafer) {
  // The block in the middle has its mines on one diagonal or the other. The last column has one in six cells.
  const Board board = board_of("......**\n.*..*.*.\n..*...*.\n...*..*.\n.*..*.*.\n......*.", 0);
  std::vector<int> around = {1,  2,  3,  4,  5,  8,  10, 11, 13, 16, 17, 20, 21, 24,
                             25, 28, 29, 32, 34, 35, 37, 40, 41, 42, 43, 44, 45};
  const Reveal guess = last_reveal(played(board, {reveal(around), reveal({18})}));
  EXPECT_EQ(guess.judgement, Judgement::pocket_guess);
  EXPECT_NEAR(guess.least_risk, 1.0 / 6, 1e-9);

  // A safe cell that is left hidden beside the block should have come first.
  std::erase(around, 10);
  EXPECT_EQ(last_reveal(played(board, {reveal(around), reveal({18})})).judgement, Judgement::needless_guess);
}

TEST(MinesweeperReview, ACellIsAGuessEvenIfAnEarlierCellOfTheSameActionWouldHaveProvedIt) {
  const Board board = board_of("..*.", 1);
  EXPECT_EQ(last_reveal(played(board, {reveal({3}), reveal({0})})).judgement, Judgement::certain);
  EXPECT_NEAR(last_reveal(played(board, {reveal({3, 0})})).risk, 0.5, 1e-9);
}

TEST(MinesweeperReplay, ALossIsCalledBadLuckOrAMistake) {
  const auto replay = [](int cell) {
    return MinesweeperTools().draw_replay(played(board_of("*.......*", 1), {reveal({cell})}), {});
  };
  EXPECT_THAT(replay(8), HasSubstr("Bad luck: (8,0) was a guess with a 16.7% risk"));
  EXPECT_THAT(replay(0), HasSubstr("A mistake: (0,0) was a guess with a 50% risk, when (3,0) had only 16.7%"));
}

TEST(MinesweeperReplay, AnAgentsNoteStaysText) {
  const Playthrough game = played(board_of("*.......*", 1), {encode(Action{.note = "<b>\x1b[2J"}), "\xff"});
  EXPECT_THAT(MinesweeperTools().draw_replay(game, {}), HasSubstr("<b>\\x1b[2J"));
  EXPECT_THAT(MinesweeperTools().draw_replay(game, {.format = "svg"}), Not(HasSubstr("<b>")));
}

TEST(MinesweeperReplay, AnEpisodeWithNoActionIsDrawn) {
  EXPECT_THAT(MinesweeperTools().draw_replay(played(ShuffledBoard{{2, 1}, 1}, {}), {}), HasSubstr("| . . |"));
}

std::unique_ptr<Console> seated_at(const Episode& episode) {
  std::unique_ptr<Console> console = MinesweeperTools().console(episode.briefing());
  console->observe(episode.observation());
  return console;
}

TEST(MinesweeperConsole, AFlagGuardsItsCellAndLetsAClueRevealItsOtherNeighbours) {
  const auto console = seated_at(*start_episode(board_of(".*.\n...", 0), FirstClick::safe));
  for (const int key : std::initializer_list<int>{key_up, ' ', key_right, 'f', ' ', key_left})
    EXPECT_FALSE(console->press(key));
  const Action action = decode_action(console->press(key_enter).value(), {3, 2});
  EXPECT_THAT(action.reveals, ElementsAre(3, 4));
  EXPECT_THAT(action.flags, ElementsAre(1));
}

TEST(MinesweeperConsole, TheScreenFitsTheTerminalAndFollowsTheCursor) {
  const auto console = seated_at(*start_episode(ShuffledBoard{{200, 150}, 10}, FirstClick::safe));
  for (int presses = 0; presses < 300; ++presses) console->press(presses % 2 == 0 ? key_right : key_down);
  const std::string screen = console->screen(40, 15, false);
  EXPECT_THAT(screen, HasSubstr("(199,149)"));
  EXPECT_THAT(screen, HasSubstr(">. |"));
  EXPECT_LT(std::ranges::count(screen, '\n'), 15);
  for (const std::string_view line : split(screen, "\n")) EXPECT_LE(line.size(), 40);
}

}  // namespace
}  // namespace arena::games::minesweeper
