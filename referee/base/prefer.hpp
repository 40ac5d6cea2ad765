#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace arena::referee {

/// Keeps the candidates that are `wanted`, unless none is.
template <class Candidate, class Test>
void prefer(std::vector<Candidate>& candidates, const Test& wanted) {
  if (std::ranges::any_of(candidates, wanted)) std::erase_if(candidates, std::not_fn(wanted));
}

}  // namespace arena::referee
