#include <gmock/gmock.h>

#include <set>

#include "arena/maze/answer_text.hpp"
#include "arena/maze/judge.hpp"
#include "arena/maze/messages.hpp"
#include "arena/maze/solver.hpp"
#include "tests/maze/examples.hpp"
#include "tests/support/games.hpp"

namespace arena::games::maze {
namespace {

using testing::HasSubstr;

Outcome play(const std::string& action) {
  const auto episode = make_game()->start({"nine", encode_instance(maze_from(nine_rooms))}, {});
  episode->apply(action);
  return episode->outcome().value();
}

Outcome play_text(const std::string& text) { return play(encode_action(parse_answer(text).answer)); }

/// The metrics as "101".
std::string credit(const std::string& text) {
  std::string digits;
  for (const Metric& metric : play_text(text).metrics) digits += metric.value == 1 ? '1' : '0';
  return digits;
}

void collect_paths(const Maze& maze, Rooms path, std::set<Rooms>& paths) {
  if (path.back() == maze.finish) {
    paths.insert(path);
    return;
  }
  const Room last = path.back();
  path.emplace_back();
  for (const Room next : maze.neighbours(last)) {
    path.back() = next;
    if (std::count(path.begin(), path.end(), next) == 1) collect_paths(maze, path, paths);
  }
}

std::set<Rooms> all_colourings(const Maze& maze) {
  std::set<Rooms> colourings;
  for (int subset = 0; subset < 1 << maze.size(); ++subset) {
    Rooms rooms;
    bool proper = true;
    for (Room room = 0; room < maze.size(); ++room) {
      if (subset >> room & 1) rooms.push_back(room);
      for (const Room next : maze.neighbours(room)) proper = proper && (subset >> room & 1) != (subset >> next & 1);
    }
    if (proper) colourings.insert(rooms);
  }
  return colourings;
}

/// Every list of up to four numbers from 0 to 4.
std::vector<Rooms> short_lists() {
  std::vector<Rooms> lists{{}};
  for (std::size_t i = 0; lists[i].size() < 4; ++i) {
    for (Room room = 0; room <= 4; ++room) {
      Rooms longer = lists[i];
      longer.push_back(room);
      lists.push_back(longer);
    }
  }
  return lists;
}

TEST(MazeRules, NineRoomExampleIsSolvedByEitherColourInAnyOrder) {
  const Outcome outcome = play_text(nine_rooms_answer);
  EXPECT_EQ(outcome.verdict, Verdict::solved);
  EXPECT_EQ(outcome.score, 1);
  EXPECT_EQ(credit("0 1 4 3 6 7 8 -1 0 1 4 3 6 7 8 -1 7 1 5 3 -1"), "111");
}

TEST(MazeRules, JudgeAcceptsExactlyWhatBruteForceFinds) {
  const std::vector<Rooms> lists = short_lists();
  for (int seed = 0; seed < 150; ++seed) {
    KeyedStream random = stream(seed);
    const Maze maze = random_graph(random, 4);
    std::set<Rooms> paths;
    collect_paths(maze, {maze.start}, paths);
    std::set<Rooms> colourings = all_colourings(maze);
    if (paths.empty()) paths = {Rooms{}};
    if (colourings.empty()) colourings = {Rooms{}};
    const std::size_t least = std::ranges::min(paths, {}, &Rooms::size).size();
    for (const Rooms& list : lists) {
      const Mistakes mistakes = judge(maze, {list, list, list});
      Rooms sorted = list;
      std::sort(sorted.begin(), sorted.end());
      ASSERT_EQ(!mistakes[dfs], paths.contains(list)) << write_maze(maze);
      ASSERT_EQ(!mistakes[bfs], paths.contains(list) && list.size() == least) << write_maze(maze);
      ASSERT_EQ(!mistakes[coloring], colourings.contains(sorted)) << write_maze(maze);
    }
  }
}

TEST(MazeRules, SolverIsRightOnArbitraryGraphs) {
  for (int seed = 0; seed < 500; ++seed) {
    KeyedStream random = stream(seed);
    const Maze maze = random_graph(random, 8);
    ASSERT_EQ(judge(maze, solve(maze)), Mistakes{}) << write_maze(maze);
  }
}

TEST(MazeRules, FeedbackNamesTheFirstMistakeOfEachPart) {
  EXPECT_EQ(play_text("0 1 4 7 8 9 -1  1 4 -1  0 2 4 6 7 -1").detail,
            "dfs: no hallway from 4 to 7; bfs: begins at 1, but the start is 0; "
            "coloring: rooms 6 and 7 share a hallway, and both are listed");
  EXPECT_EQ(play_text("0 1 2 1 -1  0 1 -1  0 9 -1").detail,
            "dfs: room 1 is listed twice; bfs: ends at 1, but the finish is 8; "
            "coloring: there is no room 9 (the last is 8)");
  const Maze triangle = make_maze({{}, {}, {}}, {{0, 1}, {1, 2}, {0, 2}}, 0, 2);
  const Mistakes mistakes = judge(triangle, {Rooms{}, Rooms{0, 1, 2}, Rooms{0}});
  EXPECT_THAT(*mistakes[dfs], HasSubstr("a path of 2 rooms reaches it"));
  EXPECT_EQ(mistakes[bfs], "3 rooms, the shortest has 2");
  EXPECT_THAT(*mistakes[coloring], HasSubstr("odd cycle"));
}

TEST(MazeRules, EmptyPartIsAClaimAndMissingPartIsWrong) {
  const Maze apart = make_maze({{}, {}}, {{1, 1}}, 0, 1);
  const Answer answer = decode_action(encode_action({Rooms{}, std::nullopt, Rooms{}})).value();
  const Outcome outcome = outcome_of(judge(apart, answer));
  EXPECT_EQ(outcome.verdict, Verdict::failed);
  EXPECT_DOUBLE_EQ(outcome.score, 2.0 / 3);
  EXPECT_EQ(outcome.metric("bfs"), 0);
}

TEST(MazeRules, BytesThatAreNoActionScoreNothing) {
  const Outcome outcome = play("\xFF\xFF\xFF");
  EXPECT_EQ(outcome.verdict, Verdict::illegal_action);
  EXPECT_EQ(outcome.score, 0);
  EXPECT_EQ(outcome.metric("coloring"), 0);
}

TEST(MazeTextProtocol, SpacingAndLineBreaksAreFree) {
  EXPECT_EQ(credit("0\n1\t4 3\r\n6 7 8\n-1 0, 1, 4, 3, 6, 7, 8, -1\n\n0 2 4 6 8 -1\nbye"), "111");
}

TEST(MazeTextProtocol, MissingOrGarbledPartLosesOnlyItsOwnCredit) {
  EXPECT_EQ(credit("0 1 4 3 6 7 8 -1\n0 1 4 3 6 7 8 -1\n"), "110");
  EXPECT_EQ(credit("0 1 4\n3 6 7 8 -1\n0 1 4 3 6 7 8 -1\n"), "110");
  EXPECT_EQ(credit("0 1 4 3 6 7 8 -1\n0 1 four -1\n0 2 4 6 8 -1\n"), "101");
  EXPECT_EQ(credit("0 1 4 3 6 7 8 -1\n0 4294967297 4 3 6 7 8 -1\n0 2 4 6 8 -1\n"), "101");
  EXPECT_EQ(credit("not written yet\n0 1 4 3 6 7 8 -1\n0 2 4 6 8 -1\n"), "011");
  EXPECT_EQ(credit("0 1 4 3 6 7 8\n0 1 4 3 6 7 8 -1\n0 2 4 6 8 -1\n"), "011");
  EXPECT_EQ(credit("0 1 4 3 6 7 8 -1\n0 1 4 3 6 7 8 -1\n0 2 4 6 8"), "110");
  EXPECT_EQ(credit(""), "000");
}

TEST(MazeTextProtocol, ProgramGetsTheMazeFileAndIsHeardOnceItsThirdListEnds) {
  const auto protocol = make_text_protocol();
  const TextProtocol::Input input = protocol->input_for(encode_observation(maze_from(nine_rooms)));
  EXPECT_EQ(input.text, nine_rooms);
  EXPECT_TRUE(input.last);
  std::string log;
  for (std::size_t sent = 0; sent < nine_rooms_answer.size(); ++sent) {
    std::string_view output = std::string_view(nine_rooms_answer).substr(0, sent);
    ASSERT_FALSE(protocol->take_action(output, false, log)) << sent;
  }
  std::string_view output = nine_rooms_answer;
  EXPECT_EQ(play(protocol->take_action(output, false, log).value()).verdict, Verdict::solved);
  EXPECT_EQ(log, "");
}

TEST(MazeTextProtocol, LogSaysWhyAPartWasUnreadable) {
  std::string log;
  std::string_view output = "DFS: 0 1 -1\n0 1";
  ASSERT_TRUE(make_text_protocol()->take_action(output, true, log));
  EXPECT_EQ(log,
            "the dfs list holds 'DFS:', which is not a room number\nthe bfs list does not end with -1\n"
            "the answer ends before the coloring list\n");
}

}  // namespace
}  // namespace arena::games::maze
