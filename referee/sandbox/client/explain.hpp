#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "arena/core/outcome.hpp"
#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// For a job that is no agent.
inline constexpr std::size_t no_step = SIZE_MAX;

/// "at step 3", or "while starting" for 0.
std::string at_step(std::size_t step);

/// `when`, or with a place "at step 3, in mouse.cpp:17,".
std::string at_place(std::string when, const Ending& ending);

/// Why a job gave no action at `step`, in a student's words, with the end of its log.
Fault explain(const Ending& ending, const Limits& limits, std::size_t step);

/// The limit, if any, that a job which gave every action was found to have broken.
std::optional<Fault> late_fault(const Ending& ending, const Limits& limits);

/// `detail`, followed by the last lines of `log` if it has any. Both may be any bytes; the result is printable.
std::string with_log_end(std::string_view detail, std::string_view log);

}  // namespace arena::referee
