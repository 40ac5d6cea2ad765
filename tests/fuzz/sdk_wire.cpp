// Any bytes as a referee's message to the SDK's own codec.
#include <arena/flags.hpp>
#include <arena/maze.hpp>
#include <arena/micromouse.hpp>
#include <arena/minesweeper.hpp>
#include <arena/mms.hpp>

namespace {

template <class Protocol>
void decode(std::string_view bytes, typename Protocol::View view) {
  try {
    Protocol::observe(bytes, view);
    arena::sdk::read_start<Protocol>(bytes);
  } catch (const std::runtime_error&) {
    return;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  decode<arena::flags::Protocol>(bytes, {9, 9, 11});
  decode<arena::maze::Protocol>(bytes, {});
  decode<arena::micromouse::Protocol>(bytes, {});
  decode<arena::minesweeper::Protocol>(bytes, {9, 9, 10});
  decode<arena::mms::Protocol>(bytes, {});
  return 0;
}
