#pragma once

#include <functional>
#include <ranges>
#include <type_traits>
#include <vector>

namespace arena {

/// What `convert`, a function or a pointer to a member, gives for each of `items`, in their order.
template <std::ranges::sized_range Items, class Convert>
auto mapped(Items&& items, Convert convert) {
  std::vector<std::remove_cvref_t<std::invoke_result_t<Convert&, std::ranges::range_reference_t<Items>>>> results;
  results.reserve(std::ranges::size(items));
  for (auto&& item : items) results.push_back(std::invoke(convert, item));
  return results;
}

}  // namespace arena
