#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace arena::referee {

/// "2027-3-5 21:05:00" for "Freitag, 5. März 2027, 21:05" and its like in any language; the last second if there is no
/// time. Empty unless some language accounts for every word, since a strange one may be a zone or mean "afternoon", and
/// all such languages agree or English is one.
std::optional<std::string> date_in_figures(std::string_view text);

}  // namespace arena::referee
