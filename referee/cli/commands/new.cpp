#include <fmt/core.h>

#include <algorithm>

#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/agents/entry/game_materials.hpp"
#include "referee/agents/entry/language.hpp"
#include "referee/agents/java/java_sdk.hpp"
#include "referee/base/replaced.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/help.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/runs/games/description.hpp"
#include "referee/runs/games/open_game.hpp"

namespace arena::referee {
namespace {

std::string starter_name(const std::string& language) {
  const std::vector<Language> languages = all_languages();
  return std::ranges::find(languages, language, &Language::name)->starter;
}

/// The command that compiles `source`, in a language that has one.
std::optional<std::string> build_line(const std::string& language, const fs::path& source) {
  const auto word = [](const fs::path& path) { return shell_quoted(printable_line(path.string())); };
  if (language == "cpp") {
    return fmt::format("g++ -std=c++17 -O2 -shared -fPIC -I{} {} -o {}", word(Installation::current().sdk_include()),
                       word(source), word(source.parent_path() / "agent.so"));
  }
  if (language != "java") return std::nullopt;
  return fmt::format("javac -sourcepath {} -d {} {}", word(JavaSdk::sources()), word(source.parent_path() / "classes"),
                     word(source));
}

void refuse_overwriting(const fs::path& target) {
  std::error_code ignored;
  if (!fs::exists(fs::symlink_status(target, ignored))) return;
  throw InputError(target, 0, "it is already there; move it away, or choose another folder with --out");
}

ExitStatus write_game(const Arguments& arguments) {
  const std::string language = arguments.text("--lang", "python");
  if (language != "python" && language != "cpp") throw InputError("a game is written in python or in cpp");
  const std::int64_t seats = arguments.integer("--seats", 1, most_seats).value_or(1);
  const fs::path folder = arguments.path("--out").value_or("my-game");
  std::string name = fs::weakly_canonical(fs::absolute(folder) / "game").parent_path().filename();
  std::ranges::replace(name, ' ', '-');
  if (!is_plain_name(name)) name = "my-game";

  const fs::path model = Installation::current().data() / "new-games" / (seats > 1 ? "match" : "solo");
  std::vector<ArchivedFile> files = read_submission(model).files;
  for (const ArchivedFile& file : files) refuse_overwriting(folder / file.path);
  std::erase_if(files,
                [&](const ArchivedFile& file) { return file.path == (language == "cpp" ? "game.py" : "game.cpp"); });
  for (const ArchivedFile& file : files) {
    write_file(folder / file.path,
               replaced(replaced(file.content, "my-game", name), "seats = 2", fmt::format("seats = {}", seats)));
  }
  const bool is_path = folder.is_absolute() || folder.native().starts_with('.');
  print_result(printable(fmt::format(
      "Wrote {0}, a working game: change its rules in {1}.\n\n  arena check {0}\n  arena run {0}\n  arena play {0}\n",
      shell_quoted((is_path ? folder : "." / folder).string()), language == "cpp" ? "game.cpp" : "game.py")));
  return exit_done;
}

ExitStatus write_new(const GameRegistry& games, const Arguments& arguments) {
  if (arguments.text("GAME") == "game") return write_game(arguments);
  if (arguments.has("--seats")) throw InputError("--seats goes with 'arena new game'");
  const Game& played = game_from(games, arguments);
  const std::string game = shell_quoted(game_argument(played));
  const std::string language = arguments.text("--lang", "cpp");
  const std::string name = starter_name(language);
  const std::optional<fs::path> starter = starter_of(played, name);
  if (!starter) throw InputError(fmt::format("{} has no starter agent in {}", game, language));
  const fs::path target = arguments.path("--out").value_or("") / name;
  refuse_overwriting(target);

  const char* comment = language == "python" ? "#" : "//";
  std::string heading = fmt::format("{} Play:  arena run {} {}\n", comment, printable_line(game), name);
  const std::string file = shell_quoted(target.string());
  std::string next = fmt::format("Wrote {0}, a working agent for {1}.\n\n  arena run {1} {0}\n  arena check {0}{2}\n",
                                 file, game, played.info().outside ? " --game " + game : "");
  if (const std::optional<std::string> line = build_line(language, name)) {
    heading += fmt::format("{} Build (optional): {}\n", comment, *line);
    next += fmt::format("\nArena builds it for you. To build it yourself:\n\n  {}\n", *build_line(language, target));
  }
  if (language == "java")
    next += fmt::format("\nIn an editor, add {} to the project as a source folder.\n", JavaSdk::sources().string());
  write_file(target, heading + decode_text(read_file(*starter)));
  print_result(printable(next));
  return exit_done;
}

}  // namespace

Command new_command(const GameRegistry& games) {
  std::vector<std::string> examples = examples_for_each_game(games, "arena new {game} --out my-{game}-agent");
  examples.emplace_back("arena new game --lang python --out my-game");
  return {"new",
          "Write a small working agent, or a game, to start from.",
          examples,
          {{.name = "GAME",
            .help = "The agent's game, by its name or path; or the word 'game', for a game of your own.",
            .required = true},
           {.name = "--lang",
            .value_name = "LANGUAGE",
            .help = "Its language (default: cpp for an agent, python for a game).",
            .choices = {"cpp", "python", "java", "javascript"}},
           {"--seats", "N", "For a game: how many agents meet in it (default 1)."},
           {"--out", "DIR", "Where to put it (default: here for an agent, my-game for a game)."}},
          write_new};
}

}  // namespace arena::referee
