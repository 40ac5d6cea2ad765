#pragma once

#include "arena/core/hash.hpp"
#include "referee/runs/games/recorded_game.hpp"
#include "referee/runs/games/rules.hpp"

namespace arena::referee {

/// A game whose rules run out of process. An instance's data is the key of its chance in hex, and then its JSON.
class OutsideGame final : public RecordedGame {
 public:
  /// Throws `InputError` if it does not build, load or describe itself rightly.
  explicit OutsideGame(const fs::path& main_file, const RulesOptions& options = {})
      : OutsideGame(std::make_unique<const Rules>(GameSource(main_file), options)) {}

  const GameSource& source() const { return rules_->source(); }
  /// The instance as the rules see it.
  static std::string_view json_of(const Instance& instance);

  void check_settings(const Settings& settings) const override;
  std::string read(const SourceFile& file) const override;
  WrittenFile write(const Instance& instance, const Settings& settings, std::string_view format) const override;
  std::optional<Generator> generator(std::string_view name) const override;
  std::unique_ptr<Match> start_match(const Instance& instance, const Settings& settings) const override;
  std::string_view viewer_script() const override;
  std::string scene_json(const Playthrough& playthrough) const override;

 private:
  explicit OutsideGame(std::unique_ptr<const Rules> rules);

  std::string request(std::string_view verb, std::string_view value, const Settings& settings,
                      std::string_view key) const;
  /// The JSON that the rules give. What they refuse is an `InputError` with no file.
  std::string call(std::string_view verb, std::string_view value, const Settings& settings,
                   const Digest& key = {}) const;
  Settings default_settings() const;

  std::unique_ptr<const Rules> rules_;
  /// From the author's viewer.js, if any.
  std::string viewer_;
};

}  // namespace arena::referee
