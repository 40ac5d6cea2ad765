#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

/// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> nearest(std::string_view word, const std::vector<std::string>& candidates);

/// "agent 'flodfill' not found; did you mean 'flood-fill'?", or the list of choices when none is close.
std::string not_found(std::string_view kind, std::string_view word, const std::vector<std::string>& candidates);

}  // namespace arena
