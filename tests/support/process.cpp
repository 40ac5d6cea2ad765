#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "referee/base/system/descriptor.hpp"
#include "referee/base/system/files.hpp"

namespace arena::test {
namespace {

using referee::pointers_to;

/// The child's side. Returns only if it fails, with the `errno`.
int become(char* const* words, char* const* variables, const std::array<referee::Descriptor, 3>& streams,
           const char* folder) {
  for (int number = 0; const referee::Descriptor& stream : streams) ::dup2(stream.get(), number++);
  // A test run in the background inherits an ignored SIGINT.
  for (int number = 1; number < NSIG; ++number) ::signal(number, SIG_DFL);
  if (::chdir(folder) == 0) ::execvpe(words[0], words, variables);
  return errno;
}

}  // namespace

Process::Process(const std::vector<std::string>& command, const std::filesystem::path& folder, const std::string& input,
                 const std::vector<std::string>& environment) {
  referee::write_file(streams_.path() / "in", input);
  const auto stream = [&](const char* name, int flags) {
    return referee::Descriptor(::open((streams_.path() / name).c_str(), flags | O_CREAT | O_CLOEXEC, 0600));
  };
  const std::array streams = {stream("in", O_RDONLY), stream("out", O_WRONLY), stream("err", O_WRONLY)};
  std::vector<std::string> variables = environment;
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  const auto word_pointers = pointers_to(command);
  const auto variable_pointers = pointers_to(variables);

  volatile int error = 0;
  // NOLINTBEGIN(*fork,*unsafe-functions): posix_spawn can change the folder only from glibc 2.29.
  const pid_t id = ::vfork();
  if (id == 0) {
    error = become(word_pointers.data(), variable_pointers.data(), streams, folder.c_str());
    ::_exit(1);
  }
  // NOLINTEND(*fork,*unsafe-functions)
  if (id < 0) error = errno;
  id_ = id;
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
}

Process::~Process() {
  signal(SIGKILL);
  if (id_ > 0) ::waitpid(id_, nullptr, 0);
}

void Process::signal(int number) const {
  if (id_ > 0) ::kill(id_, number);
}

std::string Process::out() const { return referee::read_file(streams_.path() / "out"); }

std::string Process::err() const { return referee::read_file(streams_.path() / "err"); }

Finished Process::wait() {
  int status = 0;
  if (id_ <= 0 || ::waitpid(id_, &status, 0) < 0) referee::throw_system_error("cannot wait for a process");
  id_ = -1;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

bool eventually(const std::function<bool()>& condition, int seconds) {
  constexpr int checks_a_second = 50;
  for (int check = 0; check < seconds * checks_a_second; ++check) {
    if (condition()) return true;
    ::usleep(1'000'000 / checks_a_second);
  }
  return false;
}

}  // namespace arena::test
