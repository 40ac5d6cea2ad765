#include "referee/agents/grpc/agent_server.hpp"

#include <fmt/core.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <sodium/utils.h>

#include <algorithm>
#include <chrono>
#include <mutex>

#include "arena/core/errors.hpp"
#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "arena/v1/agent_service.grpc.pb.h"
#include "referee/agents/grpc/protocol.hpp"
#include "referee/agents/grpc/spare_poller.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t most_request_mib = 256;
/// Each episode takes a thread and a process.
constexpr int most_threads = 256;
constexpr std::size_t most_idle_workers = 16;
constexpr double most_wall_seconds = 3600;

using Stream = grpc::ServerReaderWriter<v1::PlayResponse, v1::PlayRequest>;

bool same_secret(std::string_view one, std::string_view other) {
  return sodium_memcmp(hash_of({one}).data(), hash_of({other}).data(), Digest().size()) == 0;
}

void write_failure(const Fault& fault, v1::Failure& failure) {
  failure.set_detail(printable(fault.detail));
  for (const auto& [kind, verdict] : failure_verdicts) {
    if (verdict == fault.verdict) failure.set_kind(kind);
  }
}

/// gRPC's threads come and go, so warm hosts are kept here between episodes.
class WorkerPool {
 public:
  Worker take() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return {};
    Worker worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
  }

  void give_back(Worker worker) {
    const std::lock_guard lock(mutex_);
    if (idle_.size() < most_idle_workers) idle_.push_back(std::move(worker));
  }

 private:
  std::mutex mutex_;
  std::vector<Worker> idle_;
};

class Service final : public v1::AgentService::Service {
 public:
  Service(const Agent& agent, const Game& game, ServerOptions options, SparePoller& poller)
      : agent_(agent), game_(game), options_(std::move(options)), poller_(poller) {}

  grpc::Status Describe(grpc::ServerContext* context, const v1::DescribeRequest* /*request*/,
                        v1::DescribeResponse* response) override {
    if (!admits(*context)) return refusal();
    response->set_name(printable_line(options_.name));
    response->set_game(game_.info().id);
    response->set_protocol_version(protocol_version);
    return grpc::Status::OK;
  }

  grpc::Status Play(grpc::ServerContext* context, Stream* stream) override {
    if (!admits(*context)) return refusal();
    v1::PlayRequest request;
    if (!stream->Read(&request)) return grpc::Status::OK;
    if (request.start().game() != game_.info().id) {
      return {grpc::INVALID_ARGUMENT, fmt::format("the first request needs a Start for '{}'", game_.info().id)};
    }
    try {
      Worker worker = workers_.take();
      play(worker, *stream, request, limits_for(*context));
      workers_.give_back(std::move(worker));
      return grpc::Status::OK;
    } catch (const std::exception& error) {
      report({Verdict::referee_error, error.what()});
      return {grpc::INTERNAL, "the server could not run the agent"};
    }
  }

 private:
  static grpc::Status refusal() { return {grpc::UNAUTHENTICATED, "wrong or missing token"}; }

  bool admits(const grpc::ServerContext& context) const {
    if (options_.token.empty()) return true;
    const auto given = context.client_metadata().find(authorization_key);
    return given != context.client_metadata().end() &&
           same_secret({given->second.data(), given->second.size()}, authorization_for(options_.token));
  }

  Limits limits_for(const grpc::ServerContext& context) const {
    Limits limits = options_.limits;
    if (context.deadline() != std::chrono::system_clock::time_point::max()) {
      const std::chrono::duration<double> left = context.deadline() - std::chrono::system_clock::now();
      // A second more, so that it is the caller who calls time.
      limits.wall_seconds = std::clamp(left.count() + 1, 1.0, most_wall_seconds);
    }
    return limits;
  }

  void play(Worker& worker, Stream& stream, v1::PlayRequest& request, const Limits& limits) const {
    const std::string start = request.start().SerializeAsString();
    const bool has_rivals = request.start().seats() > 1;
    const auto session = agent_.begin(worker, {game_, start, limits});
    const SparePoller::Relief relief(poller_);
    v1::PlayResponse response;
    do {
      const Reply reply = session->act(request.observation());
      if (const auto* fault = std::get_if<Fault>(&reply)) {
        report(*fault);
        write_failure(*fault, *response.mutable_failure());
      } else {
        const auto action = std::get<std::string_view>(reply);
        response.set_action(action.data(), action.size());
        if (has_rivals) session->hold();
      }
    } while (stream.Write(response) && response.has_action() && stream.Read(&request));
    session->finish();
  }

  void report(const Fault& fault) const {
    if (options_.on_fault) options_.on_fault(fault);
  }

  const Agent& agent_;
  const Game& game_;
  ServerOptions options_;
  SparePoller& poller_;
  WorkerPool workers_;
};

std::shared_ptr<grpc::ServerCredentials> credentials_for(const ServerOptions& options) {
  if (options.certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions tls;
  tls.pem_key_cert_pairs.push_back({options.key, options.certificate});
  return grpc::SslServerCredentials(tls);
}

}  // namespace

struct AgentServer::Running {
  Running(const Agent& agent, const Game& game, ServerOptions options, grpc::ServerBuilder& builder)
      : poller(builder.AddCompletionQueue()), service(agent, game, std::move(options), poller) {}

  SparePoller poller;
  Service service;
  std::unique_ptr<grpc::Server> server;
};

AgentServer::AgentServer(const Agent& agent, const Game& game, ServerOptions options)
    : endpoint_{.address = options.address, .tls = !options.certificate.empty()} {
  silence_grpc_log();
  grpc::ServerBuilder builder;
  builder.AddListeningPort(options.address.text(), credentials_for(options), &endpoint_.address.port);
  // Otherwise a second server on the port would silently take half of the episodes.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.SetMaxReceiveMessageSize(most_request_mib * mebibyte);
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(most_threads));
  running_ = std::make_unique<Running>(agent, game, std::move(options), builder);
  builder.RegisterService(&running_->service);
  const std::string address = endpoint_.address.text();
  running_->server = builder.BuildAndStart();
  if (!running_->server) {
    throw InputError(fmt::format("cannot listen on {}: it is in use or is not this machine's{}", address,
                                 endpoint_.tls ? ", or the key does not go with the certificate" : ""));
  }
}

AgentServer::~AgentServer() { running_->server->Shutdown(std::chrono::system_clock::now()); }

}  // namespace arena::referee
