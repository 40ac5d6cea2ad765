#pragma once

#include <string>
#include <string_view>

#include "arena/core/json_text.hpp"

// What any page needs that is one file.
namespace arena::referee {

/// `value` deflated, in base64. The page unpacks it only when it is looked at.
std::string packed(const JsonText& value);

/// The Content-Security-Policy source that allows exactly this inline script or style.
std::string hash_source(std::string_view text);

}  // namespace arena::referee
