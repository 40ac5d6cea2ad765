#include "tests/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

#include "referee/base/system/files.hpp"

namespace arena::test {

using referee::pointers_to;

Process::Process(const std::vector<std::string>& command, const std::filesystem::path& folder, const std::string& input,
                 const std::vector<std::string>& environment) {
  referee::write_file(streams_.path() / "in", input);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, (streams_.path() / "in").c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, (streams_.path() / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, (streams_.path() / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  // A test run in the background inherits an ignored SIGINT.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> variables = environment;
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  const int error = posix_spawnp(&id_, command.at(0).c_str(), &actions, &attributes, pointers_to(command).data(),
                                 pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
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
