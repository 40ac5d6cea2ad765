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

/// One maze or board. `data` is the game's serialized Instance message: run folders keep it, so it must stay readable.
struct Instance {
  std::string name;
  std::string data;
};

enum class ScoreKind { lower_is_better, higher_is_better, win_rate };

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
  /// No score is higher, or lower than 0; intervals are cut to that range.
  double highest_score = std::numeric_limits<double>::infinity();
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

  /// The instance has no `skip_reason`. The episode keeps no reference to either argument.
  virtual std::unique_ptr<Episode> start(const Instance& instance, const Settings& settings) const = 0;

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
