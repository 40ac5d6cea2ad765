#include "arena/core/errors.hpp"

#include "arena/core/mapped.hpp"
#include "arena/core/text.hpp"

namespace arena {
namespace {

std::string one_per_line(const std::vector<Problem>& problems) { return join(mapped(problems, &Problem::text), "\n"); }

}  // namespace

std::string Problem::text() const {
  if (file.empty()) return printable(cause);
  return printable_line(file) + (line > 0 ? ":" + std::to_string(line) : "") + ": " + printable(cause);
}

InputError::InputError(std::string cause) : InputError("", 0, std::move(cause)) {}

InputError::InputError(std::string file, std::size_t line, std::string cause)
    : InputError(std::vector<Problem>{{std::move(file), line, std::move(cause)}}) {}

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(one_per_line(problems)), problems_(std::move(problems)) {}

}  // namespace arena
