#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"
#include "referee/agents/entry/language.hpp"
#include "referee/agents/java/java_sdk.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/help.hpp"
#include "referee/cli/tournament_options.hpp"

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

ExitStatus write_starter(const GameRegistry& games, const Arguments& arguments) {
  const std::string& game = game_from(games, arguments).info().id;
  const std::string language = arguments.text("--lang", "cpp");
  const std::string name = starter_name(language);
  const Installation installation = Installation::current();
  const std::filesystem::path starter = installation.data() / "templates" / game / name;
  if (!std::filesystem::exists(starter)) throw InputError(fmt::format("{} has no starter agent in {}", game, language));

  const std::filesystem::path folder = arguments.path("--out").value_or("");
  const std::filesystem::path target = folder / name;
  std::error_code ignored;
  if (std::filesystem::exists(std::filesystem::symlink_status(target, ignored))) {
    throw InputError(target, 0, "it is already there; move it away, or choose another folder with --out");
  }

  const char* comment = language == "python" ? "#" : "//";
  std::string heading = fmt::format("{} Play:  arena run {} {}\n", comment, game, name);
  const std::string file = shell_quoted(target.string());
  std::string next =
      fmt::format("Wrote {0}, a working {1} agent.\n\n  arena run {1} {0}\n  arena check {0}\n", file, game);
  if (const std::optional<std::string> line = build_line(language, name)) {
    heading += fmt::format("{} Build (optional): {}\n", comment, *line);
    next += fmt::format("\nArena builds it for you. To build it yourself:\n\n  {}\n", *build_line(language, target));
  }
  if (language == "java")
    next += fmt::format("\nIn an editor, add {} to the project as a source folder.\n", JavaSdk::sources().string());
  write_file(target, heading + read_file(starter));
  print_result(printable(next));
  return exit_done;
}

}  // namespace

Command new_command(const GameRegistry& games) {
  return {"new",
          "Write a small working agent to start from.",
          examples_for_each_game(games, "arena new {game} --out my-{game}-agent"),
          {game_option(),
           {.name = "--lang",
            .value_name = "LANGUAGE",
            .help = "The agent's language (default cpp).",
            .choices = {"cpp", "python", "java"}},
           {"--out", "DIR", "Where to put agent.cpp, agent.py or MyAgent.java (default: here)."}},
          write_starter};
}

}  // namespace arena::referee
