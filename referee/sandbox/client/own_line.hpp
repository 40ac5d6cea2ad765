// From a job's stack, as referee/sandbox/protocol/where.hpp has it, to the innermost lines of its own source.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace arena::referee {

/// Takes addresses in hexadecimal. Gives a line FILE:LINE for each frame that they stand for, innermost first.
using AddressReader = std::function<std::string(const std::vector<std::string>& addresses)>;

/// "FILE:LINE, called from FILE:LINE", printable and short; empty if `answer`, which is any bytes, has no frame in a
/// file of the job's own. Those are the files whose names are relative once staged folders are taken out.
std::string own_line_in(std::string_view answer, const AddressReader& read_addresses);

}  // namespace arena::referee
