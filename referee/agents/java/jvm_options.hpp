#pragma once

#include <cstddef>

#include "referee/sandbox/protocol/job.hpp"

namespace arena::referee {

/// The heap that leaves the JVM room for itself within `memory_mib`.
std::size_t java_heap_mib(std::size_t memory_mib);

/// For a job whose command is `java`, once its limits and scratch folder are set: adds the options that fit the JVM to
/// them and make it behave alike on every machine. A heap or a collector that the command chooses is left alone.
void add_jvm_options(Job& job);

}  // namespace arena::referee
