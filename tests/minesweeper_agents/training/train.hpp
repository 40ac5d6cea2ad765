#pragma once

#include <functional>
#include <string>

#include "plugins/minesweeper/strategy/model.hpp"

namespace arena::strategy {

/// Trains a model from nothing on about so many generated games. The result depends on `games` and `seed`, and not on
/// `jobs`; another C library's `exp` and `log` may change it. `report` is told of the progress.
Model train(int games, const std::string& seed, int jobs, const std::function<void(const std::string&)>& report);

}  // namespace arena::strategy
