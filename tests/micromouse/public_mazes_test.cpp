#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "arena/core/text.hpp"
#include "arena/micromouse/routes.hpp"
#include "tests/micromouse/mazes.hpp"
#include "tests/support/workspace.hpp"

namespace arena::games::micromouse {
namespace {

class PublicMazes : public testing::Test {
 protected:
  void SetUp() override {
    if (!test::shared_data()) GTEST_SKIP() << "needs ../shared/data";
    folder = *test::shared_data() / "micromouse";
  }

  static SourceFile file_at(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path).rdbuf();
    return {path.string(), bytes.str()};
  }

  std::filesystem::path folder;
};

TEST_F(PublicMazes, TheFewestStepsAreThePublishedOnes) {
  const SourceFile table = file_at(folder / "optimum.csv");
  const std::vector<Line> lines = table.lines();
  ASSERT_GT(lines.size(), 1U);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::string name(split(lines[i].text, ",").front());
    const Maze maze = read_maze(file_at(folder / name));
    const std::optional<int> steps = Routes(maze).steps_from(maze.start());
    EXPECT_EQ(join({name, std::to_string(maze.width()), std::to_string(maze.height()),
                    std::to_string(maze.goals().size()), steps ? std::to_string(*steps) : ""},
                   ","),
              lines[i].text);
  }
}

TEST_F(PublicMazes, EveryMazeLoadsAndNothingElseLooksLikeOne) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.parent_path())) {
    if (!entry.is_regular_file()) continue;
    const SourceFile file = file_at(entry.path());
    const bool is_maze = entry.path().parent_path().parent_path() == folder && entry.path().filename() != "LICENSE" &&
                         !file.bytes().empty();
    EXPECT_EQ(looks_like_maze(file), is_maze) << file.path();
    EXPECT_EQ(refusal_of([&] { read_maze(file); }) == "accepted", is_maze) << file.path();
  }
}

TEST_F(PublicMazes, AContestMazeIsTheSameInEachOfItsFormats) {
  const Maze drawn = read_maze(file_at(folder / "classic/japan2017ef.txt"));
  const SourceFile binary = file_at(folder / "maz/japan2017ef.maz");
  EXPECT_TRUE(read_maze(binary) == drawn);
  EXPECT_EQ(write_maze(drawn, "", "binary").content, binary.bytes());
}

}  // namespace
}  // namespace arena::games::micromouse
