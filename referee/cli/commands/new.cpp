#include <fmt/core.h>

#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/help.hpp"
#include "referee/cli/tournament_options.hpp"

namespace arena::referee {
namespace {

ExitStatus write_starter(const GameRegistry& games, const Arguments& arguments) {
  const std::string& game = game_from(games, arguments).info().id;
  const std::string language = arguments.text("--lang", "cpp");
  const std::string name = language == "cpp" ? "agent.cpp" : "agent.py";
  const Installation installation = Installation::current();
  const std::filesystem::path starter = installation.data() / "templates" / game / name;
  if (!std::filesystem::exists(starter)) throw InputError(fmt::format("{} has no starter agent in {}", game, language));

  const std::filesystem::path folder = arguments.path("--out").value_or("");
  const std::filesystem::path target = folder / name;
  std::error_code ignored;
  if (std::filesystem::exists(std::filesystem::symlink_status(target, ignored))) {
    throw InputError(target, 0, "it is already there; move it away, or choose another folder with --out");
  }

  const std::string include = shell_quoted(printable_line(installation.sdk_include().string()));
  const auto build_line = [&](const std::filesystem::path& in) {
    return fmt::format("g++ -std=c++17 -O2 -shared -fPIC -I{} {} -o {}", include, shell_quoted((in / name).string()),
                       shell_quoted((in / "agent.so").string()));
  };
  const std::string heading = language == "cpp" ? fmt::format("// Play:  arena run {} {}\n// Build (optional): {}\n",
                                                              game, name, build_line(""))
                                                : fmt::format("# Play:  arena run {} {}\n", game, name);
  write_file(target, heading + read_file(starter));

  const std::string file = shell_quoted(target.string());
  std::string next =
      fmt::format("Wrote {0}, a working {1} agent.\n\n  arena run {1} {0}\n  arena check {0}\n", file, game);
  if (language == "cpp")
    next += fmt::format("\nArena builds it for you. To build it yourself:\n\n  {}\n", build_line(folder));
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
            .choices = {"cpp", "python"}},
           {"--out", "DIR", "Where to put agent.cpp or agent.py (default: here)."}},
          write_starter};
}

}  // namespace arena::referee
