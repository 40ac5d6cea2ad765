#include "referee/agents/stdio/program.hpp"

#include <algorithm>

#include "referee/agents/python/scripts.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/installation.hpp"

namespace arena::referee {

Program Program::compiled(Submission sources, std::string executable) {
  // A submission has no hidden files, so this name is free.
  sources.files.push_back({.path = ".program", .content = std::move(executable), .executable = true});
  return {.own = std::move(sources), .command = {".program"}};
}

const ArchivedFile* Program::own_executable() const {
  const auto found =
      std::ranges::find(own.files, fs::path(command.front()).lexically_normal().native(), &ArchivedFile::path);
  return found == own.files.end() ? nullptr : &*found;
}

void Program::add_stack_teller() {
  // Among its own files, it can be read whoever the program runs as.
  own.files.push_back({.path = ".stack.so",
                       .content = read_file(Installation::current().helpers() / "libarena-stack.so"),
                       .executable = true});
  environment.emplace_back("LD_PRELOAD=./.stack.so");
}

Program Program::python(const Interpreter& python, Submission own, const std::vector<std::string>& arguments) {
  Program program{with_readable_scripts(std::move(own)), {python.program}, Interpreter::environment(), python.folders};
  program.software = python.software;
  program.command.insert(program.command.end(), arguments.begin(), arguments.end());
  return program;
}

}  // namespace arena::referee
