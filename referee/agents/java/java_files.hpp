// What can be told of a Java submission from its files' names and first bytes.
#pragma once

#include <string>
#include <vector>

#include "referee/agents/build/submission.hpp"

namespace arena::referee {

bool has_java_source(const Submission& submission);

/// Whether it has a class file or a jar.
bool has_compiled_java(const Submission& submission);

/// The jars that its code may use: those in a folder called lib or libs, but for JUnit's.
std::vector<std::string> java_libraries(const Submission& submission);

/// With its sources as plain UTF-8, and without the class files that its author's own build left. One that has
/// neither sources nor classes has its jar unpacked; that throws `InputError` if there are several, or it is damaged.
Submission with_java_tidied(Submission submission);

}  // namespace arena::referee
