// Any bytes as the Minesweeper champion's weights, as a variant of it, and as a line of a comparison's journal.
#include <cstdint>

#include "arena/core/errors.hpp"
#include "tests/minesweeper_agents/comparison/totals.hpp"
#include "tests/minesweeper_agents/training/weights_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  arena::strategy::parse_totals(bytes, 1);
  try {
    arena::strategy::parse_model({"weights.inc", bytes});
  } catch (const arena::InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a good answer.
  }
  try {
    // That setting would open whatever file it names.
    if (bytes.find("weights") == std::string::npos) arena::strategy::parse_candidate(bytes);
  } catch (const arena::InputError&) {  // NOLINT(bugprone-empty-catch)
  }
  return 0;
}
