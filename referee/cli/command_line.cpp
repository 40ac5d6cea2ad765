// The one unit that includes CLI11.
#include <unistd.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <csignal>

#include "arena/core/mapped.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/base/system/interruption.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/cli/command.hpp"
#include "referee/cli/help.hpp"
#include "referee/runs/store/database.hpp"

namespace arena::referee {
namespace {

bool is_flag(const Option& option) { return option.name.starts_with("--"); }
bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

void refuse_unknown_flags(const Command& command, const std::vector<std::string>& left_over) {
  std::vector<std::string> flags;
  for (const Option& option : command.options) {
    if (is_flag(option)) flags.push_back(option.name);
  }
  for (const std::string& word : left_over) {
    if (word == "--") continue;
    if (word.starts_with('-')) throw InputError(not_found("option", word.substr(0, word.find('=')), flags));
    throw InputError("'" + excerpt(word) + "' is one argument too many\nusage: " + usage_line(command));
  }
}

Arguments parse(const Command& command, std::vector<std::string> words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const Option& option : command.options) {
    CLI::Option* added =
        is_flag(option) && option.value_name.empty() ? app.add_flag(option.name) : app.add_option(option.name);
    added->take_all();
    if (!is_flag(option) && option.repeats) added->expected(1, -1)->allow_extra_args();
  }
  try {
    std::reverse(words.begin(), words.end());
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    const std::string message = error.what();
    const bool lacks_value = message.find("missing") != std::string::npos;
    throw InputError(lacks_value ? message.substr(0, message.find(':')) + " needs a value" : message);
  }
  refuse_unknown_flags(command, app.remaining());

  Arguments arguments;
  for (const Option& option : command.options) {
    const bool is_switch = is_flag(option) && option.value_name.empty();
    for (const std::string& value : app.get_option(option.name)->results()) {
      check_choice(option, {value});
      if (!is_switch || value != "false") arguments.add(option.name, {is_switch ? "true" : value});
    }
    if (option.required && !arguments.has(option.name)) {
      throw InputError(option.name + " is missing\nusage: " + usage_line(command));
    }
  }
  return arguments;
}

ExitStatus dispatch(const GameRegistry& games, std::vector<std::string> words) {
  const std::vector<Command> commands = all_commands(games);
  if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
  if (words.empty() || asks_for_help(words[0]) || words[0] == "help") {
    print_result(program_help(commands, games));
    return words.empty() ? exit_bad_input : exit_done;
  }
  if (words[0] == "--version") {
    print_result("arena " + std::string(program_version()) + "\n");
    return exit_done;
  }
  if (words[0] == "--bash-completion") {
    print_result(bash_completion(commands, games));
    return exit_done;
  }

  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end()) throw InputError(not_found("command", words[0], mapped(commands, &Command::name)));
  if (std::ranges::any_of(words, asks_for_help)) {
    print_result(command_help(*command));
    return exit_done;
  }
  return command->run(games, parse(*command, {words.begin() + 1, words.end()}));
}

void print_error(const std::string& label, const std::string& text) {
  write_all(STDERR_FILENO, ansi(label, "1;31", wants_colour(STDERR_FILENO)) + printable(text) + "\n");
}

}  // namespace

void check_choice(const Option& option, const Given& value) {
  if (!option.choices.empty() && std::ranges::count(option.choices, value.text) == 0) {
    value.fail(not_found(to_lower(trim(option.name, "-")), value.text, option.choices));
  }
}

int run_command_line(const GameRegistry& games, int argc, char** argv) {
  // An agent that dies or a file that cannot grow must come back as an error, not end the referee.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  catch_interruptions();
  try {
    return dispatch(games, {argv + 1, argv + argc});
  } catch (const DamagedFile& error) {
    print_error("error: ",
                std::string(error.what()) +
                    "\n'arena run --fresh' and 'arena grade' set a damaged run.sqlite aside, and play again");
    return exit_bad_input;
  } catch (const InputError& error) {
    for (const Problem& problem : error.problems()) print_error("error: ", problem.text());
    return exit_bad_input;
  } catch (const std::exception& error) {
    print_error("referee error: ", error.what());
    return exit_referee_error;
  }
}

}  // namespace arena::referee
