#pragma once

#include <string>

namespace arena::referee {

/// What a system call is for, with its name: "using the network (socket)".
std::string describe_call(int number);

/// `log`, with the numbers in the sandbox's notes of denied calls put into words.
std::string with_calls_named(std::string log);

}  // namespace arena::referee
