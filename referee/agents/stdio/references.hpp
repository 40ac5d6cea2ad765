// What a program's files say that they load, read without running them. Python's own are in python/scripts.hpp.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace arena::referee {

/// The names after `require`, `import`, `from`, `use` and their like in a script, such as "./lib/grid" or "lib.grid".
std::set<std::string> loaded_modules(std::string_view script);

/// The classes that a Java class file uses, such as "mouse/Api". Takes any bytes.
std::set<std::string> used_classes(std::string_view class_file);

bool is_javascript(std::string_view path);

}  // namespace arena::referee
