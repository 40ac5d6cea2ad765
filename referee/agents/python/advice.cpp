#include "referee/agents/python/advice.hpp"

namespace arena::referee {

std::string python_advice(const std::filesystem::path& program, std::string_view log) {
  if (!program.filename().string().starts_with("python")) return "";
  if (log.find("BdbQuit") != std::string_view::npos) {
    return "\nbreakpoint() needs a terminal: play the agent with 'arena debug', or take that line out";
  }
  if (log.find("\nModuleNotFoundError: ") == std::string_view::npos) return "";
  return "\nThe agent is run by " + program.string() +
         ": install the module for that, or set ARENA_PYTHON to a Python that has it.";
}

}  // namespace arena::referee
