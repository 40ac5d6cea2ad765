#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/core/episode.hpp"
#include "arena/core/settings.hpp"

namespace arena {

class GameTools;
class JsonView;
class KeyedStream;
class SourceFile;
class TextProtocol;

/// One maze or board. `data` is the game's serialized Instance message, or JSON: run folders keep it, so it must stay
/// readable.
struct Instance {
  std::string name;
  std::string data;
};

enum class ScoreKind { lower_is_better, higher_is_better, win_rate };

/// What stands for the game's id in an agent, or a folder of starters, that serves every game from outside.
inline constexpr std::string_view custom_protocol = "custom";

/// Where a game from outside comes from. Of one that is read back from a run folder, only `description` is known.
struct Provenance {
  /// One line of JSON that changes with the rules, and holds all that a run folder needs to know of them.
  std::string description;
  /// The rules' main file, as the user would write it.
  std::string file;
  /// With `README.md`, `agents` and `starters`, any of which may be missing. Empty for a game that is one file.
  std::string folder;
  /// What no agent may read.
  std::vector<std::string> private_paths;
};

struct GameInfo {
  std::string id;
  /// One line for `--help`.
  std::string summary;
  ScoreKind score_kind = ScoreKind::higher_is_better;
  /// The names of the metrics that every outcome carries.
  std::vector<std::string> metrics;
  std::vector<SettingSpec> settings;
  /// The SET played when none is given.
  std::string default_set;
  /// One generator name of each family, without a count. They are offered when a name is not known.
  std::vector<std::string> example_generators;
  /// The formats that `Game::write` knows; the first is the game's own.
  std::vector<std::string> file_formats;
  /// Default limits for one episode.
  double cpu_seconds = 10;
  std::size_t memory_mib = 512;
  /// Intervals are cut to this range.
  double highest_score = std::numeric_limits<double>::infinity();
  double lowest_score = 0;
  /// Empty for a built-in game.
  std::optional<Provenance> outside;

  /// What its agents say that they play.
  std::string protocol() const { return outside ? std::string(custom_protocol) : id; }
};

/// Makes the data of a set's `index`th instance, from 0, out of `random` alone. It may be called from many threads.
using Generator = std::function<std::string(KeyedStream& random, std::size_t index)>;

struct WrittenFile {
  /// With its dot.
  std::string extension;
  std::string content;
};

/// The rules and files of one game. It has no state, so every call is safe from any thread.
/// Each `Settings` that it is given has been through `complete_settings`.
class Game {
 public:
  virtual ~Game() = default;

  virtual const GameInfo& info() const = 0;

  /// Throws `InputError` for a bad value of a setting that has no list of choices.
  virtual void check_settings(const Settings& /*settings*/) const {}

  /// Whether `file` has the look of this game's files, even if it has mistakes. Never throws.
  virtual bool recognises(const SourceFile& file) const = 0;

  /// An instance's data. Throws `InputError` with file, line and cause.
  virtual std::string read(const SourceFile& file) const = 0;

  /// `format` is one of `info().file_formats`. Throws `InputError` if it cannot hold this instance.
  virtual WrittenFile write(const Instance& instance, const Settings& settings, std::string_view format) const = 0;

  /// Empty if `name`, which has no count, is of no family of this game. Throws `InputError` if it is out of range.
  virtual std::optional<Generator> generator(std::string_view name) const = 0;

  /// Why the instance cannot be played under these settings, if so.
  virtual std::optional<std::string> skip_reason(const Instance& /*instance*/, const Settings& /*settings*/) const {
    return std::nullopt;
  }

  /// From 1 to `most_seats`.
  virtual std::size_t seats(const Settings& /*settings*/) const { return 1; }

  /// The instance has no `skip_reason`. The match keeps no reference to either argument, and stays on its thread.
  virtual std::unique_ptr<Match> start_match(const Instance& instance, const Settings& settings) const {
    return start(instance, settings);
  }
  /// What a built-in game of one seat gives in place of `start_match`.
  virtual std::unique_ptr<Episode> start(const Instance& instance, const Settings& settings) const;

  /// An action as proto JSON. Takes any bytes.
  virtual std::string action_json(std::string_view action) const = 0;

  /// Null only for a game that no `json:` program can play.
  virtual const JsonView* json_view() const { return nullptr; }

  /// A translator for one episode with a program that reads and writes text; null if the game has no such protocol.
  virtual std::unique_ptr<TextProtocol> text_protocol() const;

  /// Null if the game cannot be drawn, solved or played by a person.
  virtual const GameTools* tools() const { return nullptr; }
};

}  // namespace arena
