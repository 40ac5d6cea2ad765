#include "arena/core/proto_json.hpp"

#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>

#include <climits>

#include "arena/core/hash.hpp"

namespace arena {

bool parse_untrusted(std::string_view bytes, google::protobuf::Message& message) {
  [[maybe_unused]] static const auto* const silenced =
      reinterpret_cast<void*>(google::protobuf::SetLogHandler(nullptr));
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
