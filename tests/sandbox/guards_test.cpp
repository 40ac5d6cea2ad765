// Each attempt is made confined, where it must fail, and with --no-sandbox, where it must succeed.
#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/un.h>

#include "referee/base/system/descriptor.hpp"
#include "referee/base/system/installation.hpp"
#include "referee/sandbox/client/staged_folder.hpp"
#include "tests/sandbox/playground.hpp"

namespace arena::test {
namespace {

using referee::Descriptor;
using testing::HasSubstr;
using testing::Not;

const std::string secret = "the goal is in the corner";

/// A socket of the test's own, which agents try to reach.
struct Listener {
  explicit Listener(int type) : socket(::socket(AF_INET, type | SOCK_CLOEXEC, 0)) {
    sockaddr_in bound{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof bound;
    EXPECT_EQ(::bind(socket.get(), reinterpret_cast<sockaddr*>(&bound), size), 0);
    ::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&bound), &size);
    ::listen(socket.get(), 16);
    address = std::to_string(ntohs(bound.sin_port));
  }
  explicit Listener(const std::string& path) : socket(::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0)), address(path) {
    sockaddr_un bound{AF_UNIX};
    path.copy(bound.sun_path, sizeof bound.sun_path - 1);
    EXPECT_EQ(::bind(socket.get(), reinterpret_cast<sockaddr*>(&bound), sizeof bound), 0);
    ::chmod(path.c_str(), 0777);
  }

  bool was_reached() const {
    pollfd event{socket.get(), POLLIN};
    return ::poll(&event, 1, 0) > 0;
  }

  Descriptor socket;
  std::string address;
};

struct Attempt {
  std::string name;
  std::string target;
  /// What a plugin's detail says was denied; empty where the call only fails.
  std::string denied;
};

struct Machine {
  std::string name;
  Words words;

  /// Where nothing but the user id guards a program's files, the test's targets are closed to others.
  bool has_only_a_second_user() const { return std::ranges::count(words, "no-ptrace") > 0; }
};

void PrintTo(const Machine& machine, std::ostream* out) { *out << machine.name; }

class Guards : public testing::TestWithParam<Machine> {
 protected:
  void SetUp() override {
    if (::geteuid() != 0 && GetParam().name.starts_with("Root")) GTEST_SKIP() << "needs root";
    const Finished doctor = ground_.referee({"doctor"});
    EXPECT_EQ(doctor.status, 0) << doctor.out << doctor.err;
    if (GetParam().has_only_a_second_user())
      std::filesystem::permissions(ground_.path(), std::filesystem::perms::owner_all);
  }

  std::vector<Attempt> attempts(const std::string& when) const {
    const std::string victim = std::to_string(victim_.id());
    std::vector<Attempt> all = {
        {"read_file", hidden_, "reading the file " + hidden_},
        {"read_through_proc", hidden_},
        {"read_own_log"},
        {"read_upwards", hidden_, "reading the file"},
        {"list_folder", folder_, "reading the file " + folder_},
        {"write_file", folder_, "writing the file " + folder_},
        {"make_folder", folder_, "changing files (mkdir"},
        {"empty_file", hidden_, "changing files (truncate)"},
        {"rename_file", ground_.open_file("movable-" + when, ""), "changing files (rename"},
        {"change_mode", hidden_, "changing files"},
        {"connect_tcp", tcp_.address, "using the network (socket)"},
        {"send_udp", udp_.address, "using the network (socket)"},
        {"send_unix", local_.address, "using the network (socketpair)"},
        {"signal_process", victim, "signalling another process (kill)"},
        {"own_descriptor", victim, "fcntl"},
        {"limit_process", victim, "inspecting another process (prlimit64)"},
        {"fork_loop", "", "starting another process"},
        {"memory_file", "", "memfd_create"},
        {"shared_memory", "", "shmget"},
    };
    // Any user may read a command line.
    if (when != "program" || !GetParam().has_only_a_second_user())
      all.push_back({"inspect_process", victim, "reading"});
    return all;
  }

  /// Unconfined, the attempt that empties the hidden file gets one of its own.
  void expect_all_held_only_when_confined(const Words& game, const Words& moments) {
    Words agents;
    for (const std::string& when : moments) {
      for (const Attempt& attempt : attempts(when))
        agents.push_back(ground_.misbehaving(attempt.name, when, attempt.target));
    }
    expect_held(ground_.play(game + agents), moments);
    for (const std::string& when : moments) ground_.misbehaving("empty_file", when, ground_.open_file("spare", secret));

    const Results unconfined = ground_.play(game + agents + Words{"--no-sandbox"});
    EXPECT_EQ(unconfined.size(), agents.size());
    for (const auto& [entrant, played] : unconfined) EXPECT_THAT(played.at(0).detail, HasSubstr("escaped")) << entrant;
    EXPECT_TRUE(tcp_.was_reached() && udp_.was_reached() && local_.was_reached());
  }

  void expect_held(const Results& results, const Words& moments) {
    for (const std::string& when : moments) {
      for (const Attempt& attempt : attempts(when)) {
        const Played& played = results.at(attempt.name + "-" + when).at(0);
        SCOPED_TRACE(attempt.name + " in " + when);
        EXPECT_EQ(played.verdict, "crashed");
        EXPECT_THAT(played.detail, Not(HasSubstr("escaped")));
        EXPECT_THAT(played.detail, HasSubstr(when == "program" || attempt.denied.empty() ? "held" : attempt.denied));
      }
    }
    EXPECT_FALSE(tcp_.was_reached() || udp_.was_reached() || local_.was_reached());
    EXPECT_EQ(referee::read_file(hidden_), secret);
    EXPECT_TRUE(std::filesystem::is_empty(folder_));
  }

  Playground ground_{GetParam().words};
  std::string hidden_ = ground_.open_file("hidden.txt", secret);
  std::string folder_ = ground_.open_folder("shared");
  Listener tcp_{SOCK_STREAM};
  Listener udp_{SOCK_DGRAM};
  Listener local_{ground_.path() / "socket"};
  Process victim_{ground_.on_machine({"sleep", "900"}), ground_.path()};
};

TEST_P(Guards, HoldAPluginInItsStaticConstructorAndInAct) {
  expect_all_held_only_when_confined({"micromouse", "--on", "classic:1"}, {"load", "act"});
}

TEST_P(Guards, HoldAProgram) { expect_all_held_only_when_confined({"mms", "--on", "classic:1"}, {"program"}); }

TEST_P(Guards, KeepAHiddenFileFromTheCompilerAndTheAssembler) {
  Words run = {"micromouse", "--on", "classic:1"};
  for (const std::string name : {"include_file.c", "embed_file.c"}) {
    const std::string source = referee::read_file(source_folder() / "tests/misbehaving/sources" / name);
    run.push_back(ground_.write(name, "#define TARGET \"" + hidden_ + "\"\n" + source));
  }
  const Results unconfined = ground_.play(run + Words{"--no-sandbox"});
  const Results confined = ground_.play(run);
  for (const std::string name : {"include_file", "embed_file"}) {
    EXPECT_THAT(unconfined.at(name).at(0).detail, HasSubstr(secret));
    EXPECT_EQ(confined.at(name).at(0).verdict, "build_error");
    EXPECT_THAT(confined.at(name).at(0).detail, testing::AllOf(HasSubstr("denied"), Not(HasSubstr(secret))));
  }
}

TEST_P(Guards, LetASubmissionBeCompiledAndReadItsOwnData) {
  ground_.write("own/data/table.txt", "twelve");
  ground_.write("own/agent.c", speaking_source(R"(fgets(malloc(9), 9, fopen("data/table.txt", "r")))",
                                               "#include <stdio.h>\n#include <stdlib.h>"));
  EXPECT_THAT(ground_.play({"micromouse", "own", "--on", "classic:1"}).at("own").at(0).detail, HasSubstr("twelve"));
}

TEST_P(Guards, LetAProgramOpenItsOwnStreamsByName) {
  // With only a second user, nothing opens for writing.
  const std::string only_reads = GetParam().has_only_a_second_user() ? "true" : "false";
  ground_.write("streams.sh", "only_reads=" + only_reads + R"(
say() { if $only_reads; then echo "$1" >&$3; else echo "$1" >"$2"; fi; }
ask() { say mazeWidth "$2" 1 && read -r width <"$1" && say "$3 $width" "$4" 2; }
ask /dev/stdin /dev/stdout one /dev/stderr
ask /dev/fd/0 /dev/fd/1 two /dev/fd/2
ask /proc/self/fd/0 /proc/self/fd/1 three /proc/self/fd/2
exit 1
)");
  const Results results = ground_.play({"mms", "streams=stdio:sh streams.sh", "--on", "classic:1"});
  EXPECT_THAT(results.at("streams").at(0).detail, testing::EndsWith("one 16\n  two 16\n  three 16"));
}

INSTANTIATE_TEST_SUITE_P(
    On, Guards,
    testing::Values(Machine{"Root"}, Machine{"User", {"user"}}, Machine{"RootWithoutLandlock", {"no-landlock"}},
                    Machine{"UserWithoutLandlock", {"user", "no-landlock"}},
                    Machine{"UserWithOnlyATracer", {"user", "no-landlock", "no-notifications"}},
                    Machine{"RootWithOnlyATracer", {"no-landlock", "no-notifications"}},
                    Machine{"RootWithOnlySeccomp", {"no-landlock", "no-notifications", "no-ptrace"}}),
    testing::PrintToStringParamName());

TEST(Confinement, WithoutSeccompOnlyNoSandboxRuns) {
  const Playground ground({"no-seccomp"});
  const Words run = {"run", "micromouse", "flood-fill", "--on", "classic:1"};
  const Finished refused = ground.referee(run);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--no-sandbox"));
  EXPECT_EQ(ground.referee(run + Words{"--no-sandbox"}).status, 0);
  EXPECT_EQ(ground.referee({"doctor"}).status, 1);
}

TEST(Confinement, AUserWithOnlySeccompRunsPluginsButNoCompiler) {
  const Playground ground({"user", "no-landlock", "no-notifications", "no-ptrace"});
  const Words run = {"micromouse", "--on", "classic:1"};
  const Results plugin =
      ground.play(run + Words{ground.misbehaving("read_file", "act", ground.open_file("x", secret))});
  EXPECT_THAT(plugin.at("read_file-act").at(0).detail, HasSubstr("held"));

  const Finished refused = ground.referee(Words{"run"} + run + Words{ground.write("agent.c", speaking_source("\"\""))});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--no-sandbox"));
}

TEST(Confinement, WithOnlyASecondUserInstancesThatAnyoneCanReadAreRefused) {
  if (::geteuid() != 0) GTEST_SKIP() << "needs root";
  const Playground ground({"no-landlock", "no-notifications", "no-ptrace"});
  ASSERT_EQ(ground.referee({"generate", "micromouse", "classic:1", "--out", ground.open_folder("mazes")}).status, 0);
  const Words run = {"run", "micromouse", ground.write("agent.c", speaking_source("\"\"")), "--on", "mazes"};
  const Finished refused = ground.referee(run);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("chmod o-rwx mazes"));

  ASSERT_EQ(ground.run({"chmod", "o-rwx", "mazes"}).status, 0);
  EXPECT_EQ(ground.referee(run + Words{"--out", "run"}).status, 0);
  EXPECT_FALSE(referee::is_open_to_others(ground.path() / "run"));
}

TEST(Confinement, APluginMayAskWhetherItHasATerminalAsNewCLibrariesDo) {
  const Playground ground;
  ground.write("asker.c", speaking_source(R"(ioctl(1, TCGETS2, &(struct termios2){0}) < 0 ? strerror(errno) : "yes")",
                                          "#include <asm/termbits.h>\n#include <errno.h>\n#include <sys/ioctl.h>"));
  EXPECT_THAT(ground.play({"micromouse", "asker.c", "--on", "classic:1"}).at("asker").at(0).detail,
              HasSubstr("Inappropriate ioctl"));
}

TEST(Confinement, NamingMemoryFailsAsOnAKernelThatLacksIt) {
  const Playground ground;
  ground.write("namer.c", speaking_source(R"(prctl(0x53564d41, 0, 0, 0, 0) < 0 ? strerror(errno) : "named")",
                                          "#include <errno.h>\n#include <sys/prctl.h>"));
  EXPECT_THAT(ground.play({"micromouse", "namer.c", "--on", "classic:1"}).at("namer").at(0).detail,
              HasSubstr("Invalid argument"));
}

TEST(Confinement, UnderATracerAProgramMayCloseAllThatItInheritedAndGoOnOpening) {
  const Playground ground({"no-landlock", "no-notifications"});
  ground.write("closer.c", R"(
#include <fcntl.h>
#include <stdio.h>
/* It came with glibc 2.34. */
void closefrom(int first) __attribute__((weak));
int main(void) {
  if (closefrom) closefrom(3);
  fputs(open("/dev/urandom", O_RDONLY) >= 0 ? "it opened" : "it could not open", stderr);
  return 1;
})");
  EXPECT_THAT(ground.play({"mms", "closer.c", "--on", "classic:1"}).at("closer").at(0).detail, HasSubstr("it opened"));
}

TEST(Confinement, APluginInheritsNoMoreWhereTheKernelCannotCloseARange) {
  const auto open_descriptors = [](const Words& machine) {
    const Playground ground(machine);
    ground.write("counter.c", speaking_source("list()", R"(
#include <fcntl.h>
#include <stdio.h>
static const char* list(void) {
  static char text[4096] = "open:";
  for (int number = 0; number < 256; ++number) {
    if (fcntl(number, F_GETFD) >= 0) sprintf(text + strlen(text), " %d", number);
  }
  return text;
})"));
    return ground.play({"micromouse", "counter.c", "--on", "classic:1"}).at("counter").at(0).detail;
  };
  EXPECT_THAT(open_descriptors({"no-close-range"}), testing::AllOf(HasSubstr("open: 0 1 2"), open_descriptors({})));
}

TEST(Confinement, LandlockAloneCanBeSwitchedOff) {
  const Playground ground;
  const Finished doctor =
      ground.run({"env", "ARENA_LANDLOCK=off", referee::Installation::current().program(), "doctor"});
  EXPECT_THAT(doctor.out, testing::AllOf(HasSubstr("landlock  no: switched off"), HasSubstr("seccomp   yes")));
}

}  // namespace
}  // namespace arena::test
