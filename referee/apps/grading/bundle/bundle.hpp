#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "referee/apps/grading/assignment/assignment.hpp"

namespace arena::referee::grading {

/// Whom a bundle is for. All but the last are hosted graders, and also name a result's format.
enum class Recipient { gradescope, autolab, prairielearn, students };
inline constexpr std::array<std::string_view, 4> recipient_names = {"gradescope", "autolab", "prairielearn",
                                                                    "students"};

struct BundleOptions {
  Recipient recipient = Recipient::gradescope;
  std::filesystem::path file;
  /// Seconds for the whole of one grading; by default a little under the service's own default timeout.
  std::optional<int> time_budget;
  std::size_t jobs = 1;
  /// Arena's wheels, for the students' dev container.
  std::vector<std::string> wheels;
  /// The assignment's, before any part was left out.
  double all_points = 0;
};

/// Packs all of `assignment`'s parts, and returns what the instructor must do next.
std::string write_bundle(Assignment assignment, const GameRegistry& games, const BundleOptions& options);

}  // namespace arena::referee::grading
