#include <gmock/gmock.h>

#include <cctype>
#include <csignal>
#include <fstream>

#include "tests/sandbox/playground.hpp"

namespace arena::test {
namespace {

using testing::HasSubstr;

struct Expected {
  std::string name;
  std::string verdict;
  std::string words;
};

const std::vector<Expected> faults = {
    {"hog", "memory_limit", "64 MiB"},
    {"hidden_hog", "memory_limit", "64 MiB"},
    {"many_threads", "memory_limit", "more than 256 threads"},
    {"flood", "output_limit", "16 MiB of output"},
    {"huge_reply", "output_limit", "64 MiB"},
    {"half_reply", "crashed", "exited with status 0"},
    {"stray_write", "crashed", "no action"},
    {"null_pointer", "crashed", "(SIGSEGV): it used a null pointer or an empty vector\nits log ends:\n  last words"},
    {"recurse", "crashed", "stack overflow"},
    {"arithmetic_error", "crashed", "SIGFPE"},
    {"abort", "crashed", "SIGABRT"},
    {"exit", "crashed", "exited with status 7 at step 1"},
    {"throw", "crashed", "lost in the maze"},
};

void expect_fault(const Results& results, const std::string& entrant, const Expected& expected) {
  for (const Played& played : results.at(entrant)) {
    EXPECT_EQ(played.verdict, expected.verdict) << entrant;
    EXPECT_THAT(played.detail, HasSubstr(expected.words)) << entrant;
  }
}

/// Plays each misbehaviour at load and in `act`, all at once and beside `others`.
Results expect_faults(const Playground& ground, const std::vector<Expected>& expected, const Words& others) {
  Words run = Words{"micromouse", "--on", "classic:2", "--jobs", "8"} + others;
  for (const Expected& fault : expected) {
    for (const std::string when : {"load", "act"}) run.push_back(ground.misbehaving(fault.name, when));
  }
  Results results = ground.play(run);
  for (const Expected& fault : expected) {
    for (const std::string when : {"load", "act"}) expect_fault(results, fault.name + "-" + when, fault);
  }
  return results;
}

// Each run has one tight limit, so that no verdict depends on which of two limits is met first.
TEST(Verdicts, EachMisbehaviourGetsItsOwnAndLeavesAnHonestAgentAloneOnBusyCores) {
  const Playground ground;
  const std::vector<Played> alone = ground.play({"micromouse", "--on", "classic:2", "flood-fill"}).at("flood-fill");
  EXPECT_EQ(alone.at(1).verdict, "solved");
  EXPECT_EQ(expect_faults(ground, faults, {"flood-fill", "--cpu-limit", "60", "--memory-limit", "64"}).at("flood-fill"),
            alone);
}

TEST(Verdicts, AnAgentThatSpinsRunsOutOfCpuTime) {
  expect_faults(Playground(), {{"spin", "time_limit", "still computing"}},
                {"--cpu-limit", "0.1", "--wall-limit", "120"});
}

TEST(Verdicts, AgentsThatSpinCostAnHonestOneNoCpuTime) {
  const Playground ground;
  const std::vector<Played> alone = ground.play({"micromouse", "--on", "classic:2", "flood-fill"}).at("flood-fill");
  const Expected spin = {"spin", "time_limit", "still computing at step 1 when its 0.3 s of CPU time ran out"};
  EXPECT_EQ(expect_faults(ground, {spin}, {"flood-fill", "--cpu-limit", "0.3", "--wall-limit", "120"}).at("flood-fill"),
            alone);
}

TEST(Verdicts, MemoryFarPastTheLimitIsRefusedBeforeItIsUsed) {
  expect_faults(Playground(), {{"unchecked_malloc", "memory_limit", "64 MiB"}}, {"--memory-limit", "64"});
}

TEST(Verdicts, AnAgentThatWaitsForEverRunsOutOfWallClockTime) {
  expect_faults(Playground(),
                {{"sleep", "time_limit", "asleep or waiting at step 1 when its 1 s of wall-clock time ran out"},
                 {"hang_up", "time_limit", "asleep or waiting"}},
                {"--wall-limit", "1"});
}

TEST(Verdicts, AProgramIsHeldToTheSameLimits) {
  const Playground ground;
  const std::vector<Expected> expected = {{"hog", "memory_limit", "64 MiB"},
                                          {"flood", "output_limit", "16 MiB"},
                                          {"fill_scratch", "output_limit", "scratch folder"},
                                          {"null_pointer", "crashed", "SIGSEGV"},
                                          {"connect_tcp", "crashed", "denied using the network (socket)"}};
  const std::string closed_port = "0";
  Words run = {"mms", "--on", "classic:1", "--memory-limit", "64"};
  for (const Expected& fault : expected) run.push_back(ground.misbehaving(fault.name, "program", closed_port));
  const Results results = ground.play(run);
  for (const Expected& fault : expected) expect_fault(results, fault.name + "-program", fault);
}

TEST(Verdicts, AProgramThatKeepsItsBrokerBusyRunsOutOfWallClockTime) {
  for (const Words& machine : {Words{"no-landlock"}, Words{"no-landlock", "no-notifications"}}) {
    const Playground ground(machine);
    const Words run = {"mms", "--on", "classic:1", "--cpu-limit", "60", "--wall-limit", "0.3"};
    expect_fault(ground.play(run + Words{ground.misbehaving("busy_broker", "program")}), "busy_broker-program",
                 {"", "time_limit", "wall-clock time"});
  }
}

TEST(Episodes, AStaticVariableSurvivesOnlyUnderReuseProcess) {
  const Playground ground;
  ground.write("counter.c", R"(
#include <arena/abi.h>
static int episodes;
static int32_t create(arena_bytes start, void** agent, arena_bytes* reply) { return ++episodes > 1; }
static int32_t act(void* agent, arena_bytes observation, arena_bytes* reply) { return ARENA_OK; }
ARENA_EXPORT const arena_plugin arena_agent_plugin = {ARENA_ABI_VERSION, sizeof(arena_plugin), "micromouse", create, act};
)");
  const Words run = {"micromouse", "counter.c", "--on", "classic:3", "--jobs", "1"};
  const auto verdicts = [&](const Words& arguments) {
    Words found;
    for (const Results results = ground.play(arguments); const Played& played : results.at("counter"))
      found.push_back(played.verdict);
    return found;
  };
  EXPECT_THAT(verdicts(run), testing::Each("step_limit"));
  // A fault ends the process, so the third episode has a new one.
  EXPECT_THAT(verdicts(run + Words{"--reuse-process"}), testing::ElementsAre("step_limit", "crashed", "step_limit"));
}

TEST(Episodes, ReuseProcessChangesNoResultOfAnAgentWithoutState) {
  const Playground ground;
  const Words run = {"micromouse", "flood-fill", "wall-follower", "--on", "classic:6"};
  EXPECT_EQ(ground.play(run), ground.play(run + Words{"--reuse-process"}));
}

/// An episode's process is a fork of the warden that kept the last one's log.
TEST(Episodes, NothingThatOnePrintedOrOpenedIsInTheMemoryOfTheNext) {
  const Playground ground;
  ground.write("seeker.c", speaking_source("seek()", R"(
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>
static const char mark[] = "nbsl.pg.bo.fbsmjfs.fqjtpef";
static int is_mark(const char* at) {
  for (int i = 0; mark[i]; ++i) if (at[i] != mark[i] - 1) return 0;
  return 1;
}
/* The kernel reads the new mask before it finds that -1 is no way to apply it. */
static int is_readable(const char* page) { return syscall(SYS_rt_sigprocmask, -1, page, 0, 8) && errno != EFAULT; }
static int found_near(const void* address, long reach) {
  const char* first = (const char*)(((long)address - reach) & -4096L);
  for (const char* page = first; page < first + 2 * reach; page += 4096) {
    if (!is_readable(page)) continue;
    for (int offset = 0; offset < 4096 - 32; ++offset) if (is_mark(page + offset)) return 1;
  }
  return 0;
}
static int found(void) {
  return found_near(__builtin_frame_address(0), 1 << 20) || found_near(sbrk(0), 1 << 20) || found_near(stdout, 8 << 20);
}
static const char* seek(void) {
  if (found()) return "found before";
  static char text[64] = "/usr/../";
  for (int i = 0; mark[i]; ++i) text[8 + i] = mark[i] - 1;
  puts(text);
  open(text, O_WRONLY | O_CREAT, 0600);
  return found() ? "found only after" : "blind";
})"));
  const Results results = ground.play({"micromouse", "seeker.c", "--on", "classic:3", "--jobs", "1"});
  expect_fault(results, "seeker", {"", "crashed", "found only after"});
}

/// By each process's parent, since gVisor keeps no lists of children.
std::vector<pid_t> descendants(pid_t process) {
  std::multimap<pid_t, pid_t> children;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    std::string status;
    std::getline(std::ifstream(entry.path() / "stat"), status);
    const std::size_t name_end = status.rfind(") ");
    if (name_end == std::string::npos || std::isdigit(entry.path().filename().c_str()[0]) == 0) continue;
    children.emplace(std::stoi(status.substr(name_end + 4)), std::stoi(entry.path().filename()));
  }
  std::vector<pid_t> found = {process};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (auto [child, end] = children.equal_range(found[next]); child != end; ++child) found.push_back(child->second);
  }
  return {found.begin() + 1, found.end()};
}

bool is_running(pid_t process) {
  std::string status;
  std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), status);
  return !status.empty() && status.find(") Z ") == std::string::npos;
}

void expect_none_left_after_kill(const Playground& ground, const std::string& agent, std::size_t processes) {
  const std::unique_ptr<Process> referee =
      ground.start_arena({"run", "micromouse", agent, "--on", "classic:1", "--cpu-limit", "600", "--jobs", "1"});
  std::vector<pid_t> started;
  ASSERT_TRUE(eventually([&] { return (started = descendants(referee->id())).size() >= processes; }));
  referee->signal(SIGKILL);
  referee->wait();
  EXPECT_TRUE(eventually([&] { return std::ranges::none_of(started, is_running); }));
}

/// False too if the limit passed before the referee could be suspended.
bool outlives_its_wall_limit_while_suspended(int seconds) {
  const Playground ground;
  const std::unique_ptr<Process> referee =
      ground.start_arena({"run", "micromouse", ground.misbehaving("sleep", "act"), "--on", "classic:1", "--wall-limit",
                          std::to_string(seconds), "--out", "run"});
  std::vector<pid_t> started;
  // By the time that there is a run folder, the process that only named the game has gone.
  const auto is_playing = [&] {
    return std::filesystem::exists(ground.path() / "run") && (started = descendants(referee->id())).size() == 3;
  };
  EXPECT_TRUE(eventually([&] { return is_playing() || !is_running(referee->id()); }));
  referee->signal(SIGSTOP);
  const bool outlived =
      started.size() == 3 && !eventually([&] { return !std::ranges::all_of(started, is_running); }, seconds + 1);
  referee->signal(SIGCONT);
  EXPECT_EQ(referee->wait().status, 0);
  return outlived;
}

TEST(Episodes, TimeWhileTheRefereeIsSuspendedIsNotTheAgents) {
  // A slow machine needs a longer limit, and a referee that counted the time would fail at each.
  EXPECT_TRUE(std::ranges::any_of(std::array{1, 4, 16, 64}, outlives_its_wall_limit_while_suspended));
}

TEST(Cleanup, KillingTheRefereeEndsItsAgent) {
  const Playground ground;
  // The warden, the agent, and the broker that opened its orders.
  expect_none_left_after_kill(ground, ground.misbehaving("sleep", "load"), 3);
}

TEST(Cleanup, KillingTheRefereeEndsItsCompiler) {
  const Playground ground;
  // The warden, the compiler's driver, the compiler and the assembler.
  expect_none_left_after_kill(ground, source_folder() / "tests/misbehaving/sources/template_bomb.cpp", 4);
}

}  // namespace
}  // namespace arena::test
