// Any bytes as JSON to the SDK's parser, which must agree with the library's; and as what a game or a run folder says.
#include <arena/json.hpp>

#include "arena/core/errors.hpp"
#include "referee/runs/games/description.hpp"
#include "referee/runs/games/drawings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(reinterpret_cast<const char*>(data), size);
  arena::referee::Drawing::from_stored(text).svg();
  try {
    const std::string again = arena::sdk::Json::parse(text).dump();
    if (nlohmann::json::parse(again) != nlohmann::json::parse(text)) std::abort();
    arena::referee::GameDescription{text};
  } catch (const std::invalid_argument&) {
    return 0;
  } catch (const arena::InputError&) {
    return 0;
  }
  return 0;
}
