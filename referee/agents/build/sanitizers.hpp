// How an agent is built and run when its mistakes are to be traced to their lines.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace arena::referee {

/// The first report ends the episode, so arithmetic that overflows, as many a hash does, is let pass.
/// The sanitizers' reader of line tables joins functions that touch, and then misses them if another object has a copy
/// of one, as of a template. So functions are kept apart.
inline constexpr std::string_view sanitizer_flags =
    "-O0 -g -fsanitize=address,undefined -fno-sanitize=signed-integer-overflow,shift -fno-sanitize-recover=all "
    "-D_GLIBCXX_ASSERTIONS -falign-functions=1024";

/// Begins each line of a stack trace in the log.
inline constexpr std::string_view stack_frame_mark = "  at ";
/// The line before the stack trace of an exception.
inline constexpr std::string_view thrown_exception_note = "an exception was thrown";

/// C++ source that, linked with `exception_tracer_flag`, prints where each caught exception came from.
std::string exception_tracer_source();
inline constexpr std::string_view exception_tracer_flag = "-Wl,--wrap=__gxx_personality_v0";

/// For a job that was built with sanitizers.
std::vector<std::string> sanitizer_environment();

/// The library that a process must start with to load a plugin that has sanitizers.
std::filesystem::path sanitizer_runtime();

}  // namespace arena::referee
