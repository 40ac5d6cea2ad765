// What a step through a gRPC agent costs, beside a bare stream echo, and what a fresh Python episode costs.
// Every server is a process of its own, on loopback. The exit status is 1 if a target is missed.
#include <fmt/core.h>
#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <chrono>

#include "arena/builtin_games.hpp"
#include "arena/core/text.hpp"
#include "arena/micromouse/v1/micromouse.pb.h"
#include "arena/v1/agent_service.grpc.pb.h"
#include "referee/agents/entry/prepare.hpp"
#include "referee/agents/python/interpreter.hpp"
#include "referee/base/system/installation.hpp"
#include "tests/support/workspace.hpp"

namespace arena::referee {
namespace {

constexpr int rounds = 21;
constexpr int steps_a_round = 300;
constexpr double most_step_ratio = 1.3;
constexpr double most_fresh_episode_ms = 100;

class Echo final : public v1::AgentService::Service {
  grpc::Status Play(grpc::ServerContext* /*context*/,
                    grpc::ServerReaderWriter<v1::PlayResponse, v1::PlayRequest>* stream) override {
    v1::PlayResponse response;
    for (v1::PlayRequest request; stream->Read(&request); stream->Write(response)) {
      response.set_action(request.observation());
    }
    return grpc::Status::OK;
  }
};

void serve_echo() {
  Echo echo;
  int port = 0;
  grpc::ServerBuilder builder;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port).RegisterService(&echo);
  const auto server = builder.BuildAndStart();
  fmt::print("127.0.0.1:{}\n", port);
  std::fflush(stdout);
  server->Wait();
}

/// A process that prints its address once it listens.
class Server {
 public:
  explicit Server(const std::vector<std::string>& command)
      : process_(command, ".", "", {"PYTHONPATH=" + (Installation::current().data() / "python").string()}) {
    if (!test::eventually([&] { return process_.out().ends_with('\n'); }, 30)) throw std::runtime_error(process_.err());
  }
  std::string address() const { return std::string(trim(process_.out())); }

 private:
  test::Process process_;
};

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// The median time of one call, which other work on the machine disturbs far less than the mean.
double microseconds(int calls, const std::function<void()>& call) {
  std::vector<double> times(calls);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    call();
    time = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
  }
  return median(times);
}

class Bench {
 public:
  Bench() {
    v1::Start start;
    start.set_game(game_.info().id);
    start_ = start.SerializeAsString();
    micromouse::v1::Observation seen;
    seen.mutable_cell()->set_x(3);
    seen.mutable_cell()->set_y(5);
    seen.set_run(1);
    seen.set_open_up(2);
    seen.set_open_left(1);
    observation_ = seen.SerializeAsString();
  }

  /// The two take turns, so that the machine's moods fall on both.
  bool compare_steps(std::string_view label, const Server& echo, const Server& served) {
    const auto stub =
        v1::AgentService::NewStub(grpc::CreateChannel(echo.address(), grpc::InsecureChannelCredentials()));
    const auto agent = prepare_agent(served.address(), &game_, games_, {});
    Worker worker;
    std::vector<double> echoes;
    std::vector<double> steps;
    std::vector<double> ratios;
    for (int round = 0; round < rounds; ++round) {
      echoes.push_back(time_echo(*stub));
      steps.push_back(time_step(*agent, worker));
      ratios.push_back(steps.back() / echoes.back());
    }
    fmt::print("{:<28} {:6.1f} us a step, echo {:6.1f} us, ratio {:.2f} (at most {})\n", label, median(steps),
               median(echoes), median(ratios), most_step_ratio);
    return median(ratios) <= most_step_ratio;
  }

  bool time_sandboxed(std::string_view label, const std::string& spec) {
    const auto agent = prepare_agent(spec, &game_, games_, {});
    Worker worker;
    const double step = time_step(*agent, worker);
    const double episode = microseconds(rounds, [&] { begin(*agent, worker)->finish(); }) / 1000;
    fmt::print("{:<28} {:6.1f} us a step, {:.1f} ms a fresh episode (at most {})\n", label, step, episode,
               most_fresh_episode_ms);
    return episode <= most_fresh_episode_ms;
  }

 private:
  void step(AgentSession& session) const {
    const Reply reply = session.act(observation_);
    if (const auto* fault = std::get_if<Fault>(&reply)) throw std::runtime_error(fault->detail);
  }

  /// A session that has made its first step.
  std::unique_ptr<AgentSession> begin(const Agent& agent, Worker& worker) const {
    auto session = agent.begin(worker, {game_, start_, limits_});
    step(*session);
    return session;
  }

  double time_step(const Agent& agent, Worker& worker) const {
    const auto session = begin(agent, worker);
    const double time = microseconds(steps_a_round, [&] { step(*session); });
    session->finish();
    return time;
  }

  double time_echo(v1::AgentService::Stub& stub) const {
    grpc::ClientContext context;
    const auto stream = stub.Play(&context);
    v1::PlayRequest request;
    request.set_observation(observation_);
    v1::PlayResponse response;
    const auto echo = [&] {
      if (!stream->Write(request) || !stream->Read(&response)) throw std::runtime_error("the echo failed");
    };
    echo();
    const double time = microseconds(steps_a_round, echo);
    stream->WritesDone();
    static_cast<void>(stream->Finish());
    return time;
  }

  GameRegistry games_ = builtin_games();
  const Game& game_ = games_.get("micromouse");
  Limits limits_;
  std::string start_;
  std::string observation_;
};

int run(const std::string& self) {
  const std::filesystem::path here = test::source_folder() / "tests/bench/languages";
  const std::string python = Interpreter::find({}).program;
  const test::Workspace workspace;
  const auto with_numpy = workspace.write("mouse.py", "import numpy\n" + read_file(here / "still_mouse.py"));
  Bench bench;
  const std::array met = {
      bench.compare_steps("C++ behind arena expose", Server({self, "--echo"}),
                          Server({Installation::current().program(), "expose", STILL_MOUSE, "--listen", "0"})),
      bench.compare_steps("Python serving itself", Server({python, here / "echo.py"}),
                          Server({python, "-B", here / "still_mouse.py", "--listen", "0"})),
      bench.time_sandboxed("Python in the sandbox", here / "still_mouse.py"),
      bench.time_sandboxed("the same, with numpy", with_numpy)};
  return std::ranges::count(met, false) == 0 ? 0 : 1;
}

}  // namespace
}  // namespace arena::referee

int main(int argc, char** argv) {
  if (argc == 1) return arena::referee::run(std::filesystem::absolute(argv[0]));
  arena::referee::serve_echo();
}
