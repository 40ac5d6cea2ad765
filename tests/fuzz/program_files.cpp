// Any bytes as a script or a class file, of which we ask what it loads.
#include <cstdint>

#include "referee/agents/stdio/references.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  arena::referee::loaded_modules(bytes);
  arena::referee::used_classes("\xCA\xFE\xBA\xBE" + bytes);
  return 0;
}
