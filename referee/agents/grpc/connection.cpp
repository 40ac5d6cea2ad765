#include "referee/agents/grpc/connection.hpp"

#include <fmt/core.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/security/credentials.h>

#include <chrono>

#include "arena/core/text.hpp"
#include "arena/v1/agent_service.grpc.pb.h"
#include "referee/agents/grpc/protocol.hpp"
#include "referee/base/replaced.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

using namespace std::chrono_literals;

constexpr auto describe_timeout = 10s;
constexpr auto farewell_timeout = 250ms;
constexpr std::size_t most_detail_bytes = 4096;

gpr_timespec after(std::chrono::duration<double> time) {
  return gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC),
                      gpr_time_from_micros(static_cast<std::int64_t>(time.count() * 1e6), GPR_TIMESPAN));
}

grpc::ChannelArguments channel_arguments(const Limits& limits) {
  const std::size_t most_bytes = std::min<std::size_t>(limits.action_mib + 1, 1024) * mebibyte;
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(static_cast<int>(most_bytes));
  // gRPC checks a message's size only once it has received and inflated all of it.
  arguments.SetResourceQuota(grpc::ResourceQuota().Resize(4 * most_bytes));
  arguments.SetInt(GRPC_COMPRESSION_CHANNEL_ENABLED_ALGORITHMS_BITSET, 1 << GRPC_COMPRESS_NONE);
  arguments.SetInt(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  // A retry would show the agent an instance twice.
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);
  arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  // With a connection to each thread, one that an episode breaks takes no other episode with it.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  return arguments;
}

void authorize(grpc::ClientContext& context, const Endpoint& endpoint) {
  if (!endpoint.token.empty()) context.AddMetadata(authorization_key, authorization_for(endpoint.token));
}

/// A server's own text, made fit to show and store. It may have echoed the token.
std::string tidied(std::string text, const Endpoint& endpoint) {
  const std::string& token = endpoint.token;
  text.resize(std::min(text.size(), most_detail_bytes + token.size()));
  text = replaced(std::move(text), token, "[token]");
  return printable(std::string_view(text).substr(0, most_detail_bytes));
}

std::string why_unreachable(const std::string& error, const Endpoint& endpoint) {
  const auto says = [&](std::string_view words) { return to_lower(error).find(words) != std::string::npos; };
  if (says("connection refused") || says("no such file")) return "nothing is listening there; start the agent first";
  if (says("dns resolution")) return "that host's name is not known";
  if (endpoint.tls) {
    return "no TLS connection could be made; check that the server uses TLS, that its certificate names this host, "
           "and that ?ca=FILE trusts it";
  }
  return "it does not answer as a gRPC server; if it uses TLS, write grpcs://";
}

std::string why_unusable(const grpc::Status& status, const Endpoint& endpoint) {
  switch (status.error_code()) {
    case grpc::UNAVAILABLE:
      return why_unreachable(status.error_message(), endpoint);
    case grpc::DEADLINE_EXCEEDED:
      return fmt::format("it did not answer within {} s", describe_timeout.count());
    case grpc::UNIMPLEMENTED:
      return "it is a gRPC server, but does not serve arena.v1.AgentService";
    case grpc::UNAUTHENTICATED:
    case grpc::PERMISSION_DENIED:
      return endpoint.token.empty() ? "it wants a token; add ?token_file=FILE or set ARENA_GRPC_TOKEN"
                                    : "it refused the token";
    default:
      return "Describe failed: " + tidied(status.error_message(), endpoint);
  }
}

/// One `Play` call. It reads raw bytes, because a typed stream cannot tell garbage from the stream's end.
class RemoteSession final : public AgentSession {
 public:
  RemoteSession(const std::shared_ptr<grpc::Channel>& channel, const Endpoint& endpoint, const EpisodeSetup& setup)
      : endpoint_(endpoint), limits_(setup.limits) {
    if (!request_.mutable_start()->ParseFromString(std::string(setup.start)))
      throw std::logic_error("a malformed Start");
    authorize(context_, endpoint);
    // A call's deadline would run while rivals think.
    if (request_.start().seats() <= 1)
      context_.set_deadline(after(std::chrono::duration<double>(limits_.wall_seconds)));
    context_.set_initial_metadata_corked(true);
    const std::string method = fmt::format("/{}/Play", v1::AgentService::service_full_name());
    stream_ = grpc::GenericStub(channel).PrepareCall(&context_, method, &queue_);
    stream_->StartCall(nullptr);  // Corked: it goes with the first request, and has no completion of its own.
  }

  ~RemoteSession() override {
    if (!ended_) context_.TryCancel();
    queue_.Shutdown();
    void* tag = nullptr;
    for (bool ok = false; queue_.Next(&tag, &ok);) {
    }
  }

  Reply act(std::string_view observation) override {
    ++step_;
    request_.set_observation(observation.data(), observation.size());
    const bool answered = exchange();
    request_.clear_start();
    return answered ? read_reply() : broken_stream();
  }

  SessionReport finish() override {
    if (step_ > 0 && !ended_) say_farewell();
    return {.cpu_seconds = waited_.count()};
  }

 private:
  /// Sends the request and receives the reply's bytes. What is left of the agent's clock bounds both.
  bool exchange() {
    grpc::ByteBuffer bytes;
    bool owned = false;
    static_cast<void>(grpc::SerializationTraits<v1::PlayRequest>::Serialize(request_, &bytes, &owned));
    const auto sent = std::chrono::steady_clock::now();
    const gpr_timespec deadline = after(std::chrono::duration<double>(limits_.wall_seconds) - waited_);
    stream_->Write(bytes, &request_);
    stream_->Read(&received_, &received_);
    bool answered = false;
    for (int pending = 2; pending > 0; --pending) {
      void* tag = nullptr;
      bool ok = false;
      if (queue_.AsyncNext(&tag, &ok, deadline) == grpc::CompletionQueue::TIMEOUT) {
        out_of_time_ = true;
        context_.TryCancel();
        queue_.Next(&tag, &ok);
      }
      if (tag == &received_) answered = ok;
    }
    waited_ += std::chrono::steady_clock::now() - sent;
    return answered && !out_of_time_;
  }

  Reply read_reply() {
    const bool parsed = grpc::SerializationTraits<v1::PlayResponse>::Deserialize(&received_, &response_).ok();
    if (parsed && response_.has_failure()) return reported(response_.failure());
    if (!parsed || !response_.has_action()) {
      return fault(Verdict::crashed, "the agent's reply was not a PlayResponse with an action or a failure");
    }
    action_bytes_ += response_.action().size();
    if (action_bytes_ > limits_.action_mib * mebibyte) return too_much();
    return std::string_view(response_.action());
  }

  Fault reported(const v1::Failure& failure) const {
    Fault result{Verdict::crashed, tidied(failure.detail(), endpoint_)};
    for (const auto& [kind, verdict] : failure_verdicts) {
      if (kind == failure.kind()) result.verdict = verdict;
    }
    return result.detail.empty() ? fault(result.verdict, "the agent gave up") : result;
  }

  Fault broken_stream() {
    stream_->Finish(&status_, &status_);
    void* tag = nullptr;
    bool ok = false;
    ended_ = queue_.Next(&tag, &ok);
    // The server knows the deadline too, and may cancel the call just before it passes here.
    const bool late = out_of_time_ || gpr_time_cmp(after(50ms), gpr_convert_clock_type(context_.raw_deadline(),
                                                                                       GPR_CLOCK_MONOTONIC)) >= 0;
    switch (late ? grpc::DEADLINE_EXCEEDED : status_.error_code()) {
      case grpc::OK:
        return fault(Verdict::crashed, "the agent ended the stream without an action");
      case grpc::DEADLINE_EXCEEDED:
        return fault(Verdict::time_limit,
                     fmt::format("the agent had not answered when its {:g} s ran out", limits_.wall_seconds));
      case grpc::UNAVAILABLE:
      case grpc::CANCELLED:
        return fault(Verdict::crashed, "the connection to the agent was lost");
      case grpc::RESOURCE_EXHAUSTED:
        return too_large();
      default:
        return fault(Verdict::crashed, "the agent's call failed: " + tidied(status_.error_message(), endpoint_));
    }
  }

  /// Either end may have refused a message; gRPC's text has its size if it was the observation.
  Fault too_large() const {
    const std::string size = fmt::format("{} vs. ", last_request_size());
    if (status_.error_message().find(size) == std::string::npos) return too_much();
    return fault(Verdict::crashed, "the observation is larger than the agent's server accepts; raise its limit");
  }

  std::size_t last_request_size() const { return static_cast<std::size_t>(request_.GetCachedSize()); }

  Fault too_much() const {
    return fault(Verdict::output_limit, fmt::format("the agent sent more than {} MiB of actions", limits_.action_mib));
  }

  Fault fault(Verdict verdict, std::string_view what) const {
    return {verdict, fmt::format("at step {}, {}", step_, what)};
  }

  /// Lets the server end the call in good order, if it is quick about it.
  void say_farewell() {
    stream_->WritesDone(&request_);
    stream_->Finish(&status_, &status_);
    const gpr_timespec deadline = after(farewell_timeout);
    void* tag = nullptr;
    bool ok = false;
    while (!ended_ && queue_.AsyncNext(&tag, &ok, deadline) == grpc::CompletionQueue::GOT_EVENT) {
      ended_ = tag == &status_;
    }
  }

  const Endpoint& endpoint_;
  const Limits& limits_;
  grpc::CompletionQueue queue_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  v1::PlayRequest request_;
  grpc::ByteBuffer received_;
  v1::PlayResponse response_;
  grpc::Status status_;
  bool ended_ = false;
  bool out_of_time_ = false;
  std::size_t step_ = 0;
  std::size_t action_bytes_ = 0;
  /// A remote agent's CPU time cannot be read, so the time that it kept the referee waiting stands for it.
  std::chrono::duration<double> waited_{};
};

}  // namespace

Connection::Connection(const Endpoint& endpoint, const Limits& limits) : endpoint_(endpoint) {
  silence_grpc_log();
  const auto credentials =
      endpoint.tls ? grpc::SslCredentials({.pem_root_certs = endpoint.authority}) : grpc::InsecureChannelCredentials();
  const std::string resolver = endpoint.address.socket.empty() ? "dns:///" : "";
  channel_ = grpc::CreateCustomChannel(resolver + endpoint.address.text(), credentials, channel_arguments(limits));
}

std::variant<RemoteIdentity, Unusable> Connection::describe() const {
  grpc::ClientContext context;
  authorize(context, endpoint_);
  context.set_deadline(after(describe_timeout));
  v1::DescribeRequest request;
  request.set_protocol_version(protocol_version);
  v1::DescribeResponse response;
  const grpc::Status status = v1::AgentService::NewStub(channel_)->Describe(&context, request, &response);
  if (!status.ok()) return Unusable{why_unusable(status, endpoint_)};
  if (response.protocol_version() == 0 || response.protocol_version() > protocol_version) {
    return Unusable{fmt::format("it speaks version {} of the protocol, and this referee speaks version {}",
                                response.protocol_version(), protocol_version)};
  }
  return RemoteIdentity{excerpt(tidied(response.name(), endpoint_)), excerpt(tidied(response.game(), endpoint_))};
}

std::unique_ptr<AgentSession> Connection::play(const EpisodeSetup& setup) const {
  return std::make_unique<RemoteSession>(channel_, endpoint_, setup);
}

}  // namespace arena::referee
