// Any bytes as a job's answer at a time limit, and as what addr2line makes of its binary.
#include <cstdint>
#include <cstdlib>

#include "arena/core/text.hpp"
#include "referee/sandbox/client/own_line.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  const std::string place = arena::referee::own_line_in(bytes, [&](const std::vector<std::string>& addresses) {
    if (arena::join(addresses, "").find_first_not_of("0123456789abcdef") != std::string::npos) std::abort();
    return std::string(bytes);
  });
  if (place.starts_with('/') || place != arena::printable_line(place)) std::abort();
  return 0;
}
