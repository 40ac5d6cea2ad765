#include <fmt/core.h>

#include "arena/core/errors.hpp"
#include "arena/core/game.hpp"
#include "arena/core/json_view.hpp"
#include "arena/core/text.hpp"
#include "arena/maze/answer_text.hpp"
#include "arena/maze/generators.hpp"
#include "arena/maze/judge.hpp"
#include "arena/maze/maze_file.hpp"
#include "arena/maze/messages.hpp"
#include "arena/maze/tools.hpp"

namespace arena::games::maze {
namespace {

class MazeEpisode final : public Episode {
 public:
  explicit MazeEpisode(Maze maze) : maze_(std::move(maze)) {}

  std::string briefing() const override { return {}; }
  std::string observation() const override { return encode_observation(maze_); }

  void apply(std::string_view action) override {
    const std::optional<Answer> answer = decode_action(action);
    end(answer ? maze::outcome_of(judge(maze_, *answer))
               : abandoned({Verdict::illegal_action, "the reply is not a maze Action message"}));
  }

  Outcome abandoned(const Fault& fault) const override { return maze::outcome_of(fault); }

 private:
  Maze maze_;
};

/// The shape that a name such as "tri-20x10-multi" stands for.
std::optional<Shape> parse_shape(std::string_view name) {
  const std::vector<std::string_view> words = split(name, "-");
  const bool multi = words.size() == 3 && words[2] == "multi";
  if ((words.size() != 2 && !multi) || (words[0] != "rect" && words[0] != "tri")) return std::nullopt;
  const std::vector<std::string_view> sides = split(words[1], "x");
  if (sides.size() != 2) return std::nullopt;
  const std::optional<double> rows = parse_real(sides[0]);
  const std::optional<double> columns = parse_real(sides[1]);
  if (!rows || !columns) return std::nullopt;

  if (*rows * *columns > most_rooms) {
    throw InputError(fmt::format("'{}' has more than the limit of {} rooms", excerpt(name), most_rooms));
  }
  const int least = multi ? 2 : 1;
  if (parse_integer(sides[0]).value_or(0) < least || parse_integer(sides[1]).value_or(0) < least) {
    throw InputError(fmt::format("'{}' needs a whole number of rows and of columns, at least {} of each{}",
                                 excerpt(name), least, multi ? " to have several routes" : ""));
  }
  return Shape{words[0] == "rect" ? Tiling::square : Tiling::triangular, static_cast<int>(*rows),
               static_cast<int>(*columns), multi};
}

class MazeGame final : public Game {
 public:
  const GameInfo& info() const override { return info_; }

  bool recognises(const SourceFile& file) const override { return looks_like_maze(file); }

  std::string read(const SourceFile& file) const override { return encode_instance(read_maze(file)); }

  WrittenFile write(const Instance& instance, const Settings& /*settings*/,
                    std::string_view /*format*/) const override {
    return {".txt", write_maze(decode_instance(instance.data))};
  }

  std::optional<Generator> generator(std::string_view name) const override {
    if (name == "edge-cases") {
      return [](KeyedStream& random, std::size_t index) { return encode_instance(generate_edge_case(index, random)); };
    }
    const std::optional<Shape> shape = parse_shape(name);
    if (!shape) return std::nullopt;
    return [shape](KeyedStream& random, std::size_t) { return encode_instance(generate_maze(*shape, random)); };
  }

  std::unique_ptr<Episode> start(const Instance& instance, const Settings& /*settings*/) const override {
    return std::make_unique<MazeEpisode>(decode_instance(instance.data));
  }

  std::string action_json(std::string_view action) const override { return action_as_json(action); }

  const JsonView* json_view() const override { return &json_view_; }

  std::unique_ptr<TextProtocol> text_protocol() const override { return make_text_protocol(); }

  const GameTools* tools() const override { return &tools_; }

 private:
  ProtoJsonView json_view_{"arena.maze.v1"};
  MazeTools tools_;
  GameInfo info_{
      .id = "maze",
      .summary = "graph mazes: find a path, a shortest path and a 2-colouring",
      .score_kind = ScoreKind::higher_is_better,
      .metrics = {part_names.begin(), part_names.end()},
      .default_set = "rect-8x8-multi:50",
      .example_generators = {"rect-20x10", "rect-20x10-multi", "tri-20x10", "tri-20x10-multi", "edge-cases"},
      .file_formats = {"graph"},
      .highest_score = 1,
  };
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<MazeGame>(); }

}  // namespace arena::games::maze
