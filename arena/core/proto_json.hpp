#pragma once

#include <string>
#include <string_view>

namespace google::protobuf {
class Message;
}

namespace arena {

/// Parses an agent's bytes into `message`, without libprotobuf's complaints on stderr.
bool parse_untrusted(std::string_view bytes, google::protobuf::Message& message);

/// `bytes` as proto JSON with the .proto's field names, or {"malformed": HEX}. `scratch` gives the type.
std::string proto_json(std::string_view bytes, google::protobuf::Message&& scratch);

}  // namespace arena
