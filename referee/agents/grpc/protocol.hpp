#pragma once

#include <grpc/support/log.h>
#include <grpcpp/grpcpp.h>

#if GRPC_CPP_VERSION_MINOR >= 65
#include <absl/log/globals.h>
#endif

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "arena/core/outcome.hpp"
#include "arena/v1/agent_service.pb.h"

// What the two ends of the agent service share.
namespace arena::referee {

inline constexpr std::uint32_t protocol_version = 1;
inline constexpr const char* authorization_key = "authorization";

inline std::string authorization_for(const std::string& token) { return "Bearer " + token; }

/// Any other failure is `crashed`.
inline constexpr std::array<std::pair<v1::FailureKind, Verdict>, 3> failure_verdicts = {{
    {v1::FAILURE_KIND_TIME_LIMIT, Verdict::time_limit},
    {v1::FAILURE_KIND_MEMORY_LIMIT, Verdict::memory_limit},
    {v1::FAILURE_KIND_OUTPUT_LIMIT, Verdict::output_limit},
}};

/// We word gRPC's errors ourselves, so its log is off unless the user asks for it.
inline void silence_grpc_log() {
  if (std::getenv("GRPC_VERBOSITY") != nullptr) return;
#if GRPC_CPP_VERSION_MINOR >= 65
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
#else
  gpr_set_log_function([](gpr_log_func_args* /*line*/) {});
#endif
}

}  // namespace arena::referee
