#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/core/playthrough.hpp"

namespace arena {

/// A flag that a game adds to `arena show` or `arena solve`.
struct ToolOption {
  /// Without its dashes.
  std::string name;
  /// Empty for a switch, whose value is "true" when it is given.
  std::string value_name;
  std::string help;
};

struct ToolRequest {
  /// "text", or else "svg" for a drawing and "json" for a solution.
  std::string format = "text";
  /// Whether text may hold ANSI colours.
  bool colour = false;
  Settings settings;
  /// The `ToolOption`s that were given.
  Settings options;
};

struct ToolResult {
  /// For stdout; ends with a newline.
  std::string output;
  /// For stderr, if not empty.
  std::string note;
  /// A check failed or there is no full answer: exit status 1.
  bool failed = false;
};

/// A key that a person pressed: a character, or one of these.
enum Key : int { key_enter = '\n', key_backspace = 127, key_up = 256, key_down, key_left, key_right };

/// A person's seat at one episode. It is told only what an agent is told.
class Console {
 public:
  virtual ~Console() = default;

  virtual void observe(std::string_view observation) = 0;
  /// The whole screen, with its help line, fitted to a terminal of this size.
  virtual std::string screen(int columns, int rows, bool colour) const = 0;
  /// The serialized Action, when this key completes one.
  virtual std::optional<std::string> press(int key) = 0;
  /// Whether every letter is its own, so that none means leaving.
  virtual bool takes_text() const { return false; }
};

/// What a game offers beyond its rules. Bad files throw `InputError`.
class GameTools {
 public:
  virtual ~GameTools() = default;

  virtual std::vector<ToolOption> show_options() const { return {}; }
  /// `answer` is null unless the user gave a second file.
  virtual ToolResult show(const SourceFile& file, const SourceFile* answer, const ToolRequest& request) const = 0;

  virtual std::vector<ToolOption> solve_options() const { return {}; }
  virtual ToolResult solve(const SourceFile& file, const ToolRequest& request) const = 0;

  /// Draws an episode as text or SVG.
  virtual std::string draw_replay(const Playthrough& playthrough, const ToolRequest& request) const = 0;

  /// Null if a person cannot play this game.
  virtual std::unique_ptr<Console> console(std::string_view /*briefing*/) const { return nullptr; }

  /// JavaScript that draws this game's scenes in a browser; empty if there is none.
  virtual std::string_view viewer_script() const { return {}; }
  /// An episode as the JSON that `viewer_script` draws.
  virtual std::string scene_json(const Playthrough& /*playthrough*/) const { return "null"; }
};

}  // namespace arena
