// What a submission is written in, and whether a course or a contest takes that.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "referee/agents/build/submission.hpp"

namespace arena::referee {

/// `cpp` includes C, `script` is any other lone file that begins with "#!", and `binary` has no source.
enum class Language { cpp, python, script, binary };
using Languages = std::vector<Language>;

/// In the order of `Language`.
inline constexpr std::array<std::string_view, 4> language_names = {"cpp", "python", "script", "binary"};

std::string name_of(Language language);
/// Throws `InputError`, with the nearest name.
Language language_named(const std::string& name);
/// "C/C++ or Python".
std::string languages_in_words(const Languages& languages);

/// That of what `prepare_agent` would run. Empty if it would find nothing to run.
std::optional<Language> language_of(const Submission& submission);

/// Why it is not taken, in its author's words. If `accepted` is empty, everything is.
std::optional<std::string> language_refusal(const Submission& submission, const Languages& accepted);

/// What whoever reads the source should know: that there is none, or that compiled code may play in its place.
std::optional<std::string> source_remark(const Submission& submission);

}  // namespace arena::referee
