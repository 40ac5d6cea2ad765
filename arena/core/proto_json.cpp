#include "arena/core/proto_json.hpp"

#include <google/protobuf/message.h>
#include <google/protobuf/stubs/common.h>
#include <google/protobuf/util/json_util.h>

#include <climits>

#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include <absl/log/globals.h>
#endif

#include "arena/core/hash.hpp"

namespace arena {
namespace {

/// Protobuf would log each string that is not UTF-8.
bool silence_protobuf() {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
#else
  google::protobuf::SetLogHandler(nullptr);
#endif
  return true;
}

}  // namespace

bool parse_untrusted(std::string_view bytes, google::protobuf::Message& message) {
  [[maybe_unused]] static const bool silenced = silence_protobuf();
  return bytes.size() <= INT_MAX && message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

std::string proto_json(std::string_view bytes, google::protobuf::Message&& scratch) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string json;
  if (parse_untrusted(bytes, scratch)) {
    scratch.DiscardUnknownFields();
    if (google::protobuf::util::MessageToJsonString(scratch, &json, options).ok()) return json;
  }
  constexpr std::size_t bytes_shown = 64;
  return R"({"malformed":")" + to_hex(bytes.substr(0, bytes_shown)) + R"("})";
}

}  // namespace arena
