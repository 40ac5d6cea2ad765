#include "referee/runs/games/outside_game.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/json_text.hpp"
#include "arena/core/keyed_stream.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/runs/games/drawings.hpp"
#include "referee/runs/games/outside_match.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t key_digits = 2 * sizeof(Digest);

/// Line ends that a checkout or an editor changed do not make other rules.
std::string rules_fingerprint(const GameSource& source) {
  Submission plain = source.rules;
  for (ArchivedFile& file : plain.files) {
    if (!file.path.starts_with("data/")) file.content = decode_text(file.content);
  }
  return plain.fingerprint();
}

GameDescription described(const Rules& rules) try {
  Json said = Json::parse(rules.description(), nullptr, false);
  if (said.is_object()) said["fingerprint"] = rules_fingerprint(rules.source());
  GameDescription description(said.is_object() ? dumped(said) : "");
  const GameSource& source = rules.source();
  Provenance& provenance = description.info.outside.value();
  provenance.file = source.file;
  provenance.folder = source.folder;
  for (const ArchivedFile& file : source.rules.files) {
    if (!file.path.starts_with("data/")) provenance.private_paths.push_back(source.path_of(file.path));
  }
  if (source.folder.empty()) return description;
  for (const fs::path& path : {source.folder, source.folder / "data", source.folder / "agents"}) {
    if (fs::exists(path)) provenance.private_paths.push_back(path);
  }
  return description;
} catch (const InputError& error) {
  throw InputError(rules.source().file, 0, error.problems().front().cause);
}

/// As a built-in game's is bundled: an expression whose value has the member `viewer`.
std::string viewer_in(const fs::path& file) {
  constexpr std::string_view exported = "export const viewer";
  std::string script = decode_text(read_file(file, 1));
  const std::size_t at = script.find(exported);
  const std::string lower = to_lower(script);
  if (at == std::string::npos || lower.find("</script") != std::string::npos ||
      lower.find("<!--") != std::string::npos) {
    throw InputError(file, 0, "a viewer is one file that has 'export const viewer', and neither '</script' nor '<!--'");
  }
  script.erase(at, exported.find("const"));
  return fmt::format("({}).withFallback(() => {{\n{}\nreturn viewer;\n}})", drawings_viewer(), script);
}

}  // namespace

OutsideGame::OutsideGame(std::unique_ptr<const Rules> rules)
    : RecordedGame(described(*rules)), rules_(std::move(rules)) {
  const fs::path viewer = source().folder / "viewer.js";
  if (!source().folder.empty() && fs::exists(viewer)) viewer_ = viewer_in(viewer);
}

std::string_view OutsideGame::json_of(const Instance& instance) {
  return std::string_view(instance.data).substr(key_digits);
}

std::string OutsideGame::request(std::string_view verb, std::string_view value, const Settings& settings,
                                 std::string_view key) const {
  return fmt::format(
      "{}\n"
      R"({{"value":{},"settings":{},"seats":{},"key":"{}"}})",
      verb, value, dumped(description().typed_settings(settings)), seats(settings), key);
}

std::string OutsideGame::call(std::string_view verb, std::string_view value, const Settings& settings,
                              const Digest& key) const {
  RulesProcess process(*rules_);
  const RulesLine reply = process.ask(request(verb, value, settings, to_hex(key))).at(0);
  if (reply.tag == 'v') return std::string(reply.text);
  const std::string refusal = reply.words();
  const std::size_t space = refusal.find(' ');
  throw InputError("", std::max<std::int64_t>(0, parse_integer(refusal.substr(0, space)).value_or(0)),
                   refusal.substr(space + 1));
}

Settings OutsideGame::default_settings() const {
  Settings settings;
  for (const SettingSpec& spec : info().settings) settings[spec.key] = spec.default_value;
  return settings;
}

void OutsideGame::check_settings(const Settings& settings) const { call("check_settings", "null", settings); }

std::string OutsideGame::read(const SourceFile& file) const {
  std::string json;
  try {
    json = call("read", dumped(file.text()), default_settings());
  } catch (const InputError& refusal) {
    file.fail(refusal.problems().front().line, refusal.problems().front().cause);
  } catch (const RulesFailure& failure) {
    const std::string words = failure.problem.text();
    file.fail(0, "the game cannot read it: " + words.substr(0, words.find('\n')));
  }
  // Files with the same content, as for a game of nothing but dice, must not all have the same luck.
  return to_hex(hash_of({"chance", fs::path(file.path()).stem().native(), json})) + json;
}

WrittenFile OutsideGame::write(const Instance& instance, const Settings& settings, std::string_view /*format*/) const {
  const Json text = Json::parse(call("write", json_of(instance), settings), nullptr, false);
  if (!text.is_string()) throw rules_->failure("write", "it must return text");
  return {".txt", text};
}

std::optional<Generator> OutsideGame::generator(std::string_view name) const {
  if (std::ranges::count(info().example_generators, name) == 0) return std::nullopt;
  return [this, value = dumped(name)](KeyedStream& random, std::size_t /*index*/) {
    const std::string chance = to_hex(random.next_key());
    try {
      return chance + call("generate", value, default_settings(), random.next_key());
    } catch (const InputError& refusal) {
      throw rules_->failure("generate", refusal.what());
    }
  };
}

std::unique_ptr<Match> OutsideGame::start_match(const Instance& instance, const Settings& settings) const {
  return start_outside_match(*rules_, description(), seats(settings),
                             request("start", json_of(instance), settings, instance.data.substr(0, key_digits)));
}

std::string_view OutsideGame::viewer_script() const {
  return viewer_.empty() ? RecordedGame::viewer_script() : viewer_;
}

std::string OutsideGame::scene_json(const Playthrough& playthrough) const {
  std::string drawn = RecordedGame::scene_json(playthrough);
  if (viewer_.empty()) return drawn;
  Json scene = drawn == "null" ? Json{{"frames", Json::array()}, {"verdict", name_of(playthrough.outcome.verdict)}}
                               : Json::parse(drawn);
  scene["instance"] = Json::parse(json_of(playthrough.instance), nullptr, false);
  scene["settings"] = description().typed_settings(playthrough.settings);
  Json& actions = scene["actions"] = Json::array();
  for (const std::string& action : playthrough.actions) actions.push_back(Json::parse(action_json(action)));
  // In JSON a "<" can only be within a string, where it could end the page's script element.
  std::string text;
  for (const char letter : dumped(scene))
    text += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  return text;
}

}  // namespace arena::referee
