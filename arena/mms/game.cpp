#include "arena/core/game.hpp"
#include "arena/core/errors.hpp"
#include "arena/core/json_view.hpp"
#include "arena/core/proto_json.hpp"
#include "arena/micromouse/generator.hpp"
#include "arena/micromouse/instance.hpp"
#include "arena/micromouse/maze_files.hpp"
#include "arena/mms/episode.hpp"
#include "arena/mms/text_protocol.hpp"
#include "arena/mms/tools.hpp"

namespace arena::games::mms {
namespace {

using micromouse::maze_of;

class Mms final : public Game {
 public:
  const GameInfo& info() const override { return info_; }

  void check_settings(const Settings& settings) const override { rules_for(Maze(1, 1), settings); }

  bool recognises(const SourceFile& file) const override { return micromouse::looks_like_maze(file); }

  std::string read(const SourceFile& file) const override {
    return micromouse::instance_data(with_mms_marks(micromouse::read_maze(file)));
  }

  WrittenFile write(const Instance& instance, const Settings& /*settings*/, std::string_view format) const override {
    return micromouse::write_maze(maze_of(instance), instance.name, format);
  }

  std::optional<Generator> generator(std::string_view name) const override {
    const std::optional<micromouse::MazeRecipe> recipe = micromouse::recipe_named(name);
    if (!recipe) return std::nullopt;
    if (recipe->goal_anywhere) throw InputError("the goal in mms is always the centre, so it has no -anygoal sets");
    return micromouse::generator_for(*recipe);
  }

  std::optional<std::string> skip_reason(const Instance& instance, const Settings& /*settings*/) const override {
    return micromouse::why_unplayable(maze_of(instance));
  }

  std::unique_ptr<Episode> start(const Instance& instance, const Settings& settings) const override {
    return std::make_unique<MmsEpisode>(maze_of(instance), settings);
  }

  std::string action_json(std::string_view action) const override { return proto_json(action, v1::Action()); }

  const JsonView* json_view() const override { return &json_view_; }

  std::unique_ptr<TextProtocol> text_protocol() const override { return make_text_protocol(); }

  const GameTools* tools() const override { return &tools_; }

 private:
  ProtoJsonView json_view_{"arena.mms.v1"};
  MmsTools tools_;
  GameInfo info_{
      .id = "mms",
      .summary = "micromouse under the rules of the mms simulator, for programs written for it",
      .score_kind = ScoreKind::lower_is_better,
      .metrics = {"best_run_turns", "best_run_effective_distance", "total_turns", "total_effective_distance",
                  "finished_runs", "crashes"},
      .settings = setting_specs(),
      .default_set = "classic:100",
      .example_generators = {"classic", "halfsize", "12x8"},
      .file_formats = {"num", "drawing", "numeric", "square", "binary"},
      .cpu_seconds = 5,
  };
};

}  // namespace

std::unique_ptr<Game> make_game() { return std::make_unique<Mms>(); }

}  // namespace arena::games::mms
