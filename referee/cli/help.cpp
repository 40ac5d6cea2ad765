#include "referee/cli/help.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t page_width = 100;

/// A term and its wrapped explanation, which starts at `column`.
std::string entry(const std::string& term, std::string_view explanation, std::size_t column) {
  std::string done;
  std::string line = "  " + term + " ";
  for (const std::string_view word : split(explanation)) {
    const bool term_too_long = done.empty() && line.size() == term.size() + 3 && line.size() >= column;
    if (term_too_long || (line.size() > column && line.size() + word.size() >= page_width)) {
      done += std::string(line.substr(0, line.find_last_not_of(' ') + 1)) + "\n";
      line.clear();
    }
    line.resize(std::max(column, line.size() + 1), ' ');
    line += word;
  }
  return done + line + "\n";
}

std::string term_of(const Option& option) {
  if (option.value_name.empty()) return option.name;
  return option.name + " " + (option.choices.empty() ? option.value_name : join(option.choices, "|"));
}

}  // namespace

std::string usage_line(const Command& command) {
  std::string usage = "arena " + command.name;
  bool has_optional_flags = false;
  for (const Option& option : command.options) {
    const std::string term = term_of(option) + (option.repeats ? "..." : "");
    if (option.required) {
      usage += " " + term;
    } else if (option.name.starts_with("--")) {
      has_optional_flags = true;
    } else {
      usage += " [" + term + "]";
    }
  }
  return usage + (has_optional_flags ? " [OPTIONS]" : "");
}

std::string command_help(const Command& command) {
  constexpr std::size_t column = 28;
  std::string help = fmt::format("{}\n\nUsage: {}\n\n", command.summary, usage_line(command));
  for (const Option& option : command.options) help += entry(term_of(option), option.help, column);
  help +=
      std::string(command.options.empty() ? "" : "\n") + (command.examples.size() == 1 ? "Example:\n" : "Examples:\n");
  for (const std::string& example : command.examples) help += "  " + example + "\n";
  return help;
}

std::string program_help(const std::vector<Command>& commands, const GameRegistry& games) {
  constexpr std::size_t column = 16;
  std::string help =
      "Arena runs agents on games, and makes leaderboards, replays and grades.\n\nUsage: arena COMMAND "
      "[ARGUMENTS]\n\nCommands:\n";
  for (const Command& command : commands) help += entry(command.name, command.summary, column);
  help += "\nGames:\n";
  for (const auto& game : games.all()) help += entry(game->info().id, game->info().summary, column);
  return help +
         "\nExample:\n  arena new GAME && arena run GAME agent.cpp\n\n"
         "'arena COMMAND --help' explains a command, and 'arena --version' gives the version.\n"
         "Exit status: 0 done, 1 a check failed, 2 bad input, 3 referee error.\n";
}

std::string bash_completion(const std::vector<Command>& commands, const GameRegistry& games) {
  std::string cases;
  for (const Command& command : commands) {
    std::vector<std::string> flags = {"--help"};
    for (const Option& option : command.options) {
      if (!option.name.starts_with("--")) continue;
      flags.push_back(option.name);
      if (option.choices.empty()) continue;
      cases += fmt::format("    {},*,{},*) words='{}' ;;\n", command.name, option.name, join(option.choices, " "));
    }
    cases += fmt::format("    {},*,*,-*) words='{}' ;;\n", command.name, join(flags, " "));
    if (command.options.empty()) continue;
    const Option& first = command.options.front();
    const std::vector<std::string> words = first.name == "GAME" ? games.ids() : first.choices;
    if (!words.empty()) cases += fmt::format("    {},2,*) words='{}' ;;\n", command.name, join(words, " "));
  }
  return fmt::format(R"(_arena() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} words=''
  case "${{COMP_WORDS[1]}},$COMP_CWORD,${{COMP_WORDS[COMP_CWORD-1]}},$current" in
    *,1,arena,* | *,1,*/arena,*) words='{} --help --version' ;;
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _arena arena
)",
                     join(mapped(commands, &Command::name), " "), cases);
}

std::string generator_of(const std::string& set) { return set.substr(0, set.rfind(':')); }

std::vector<std::string> examples_for_each_game(const GameRegistry& games, const std::string& pattern) {
  std::vector<std::string> examples;
  for (const auto& game : games.all()) {
    const GameInfo& info = game->info();
    examples.push_back(fmt::format(fmt::runtime(pattern), fmt::arg("game", info.id), fmt::arg("set", info.default_set),
                                   fmt::arg("generator", generator_of(info.default_set))));
  }
  return examples;
}

}  // namespace arena::referee
