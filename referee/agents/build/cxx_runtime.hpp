#pragma once

#include <filesystem>
#include <string>
#include <vector>

// A process has one libstdc++, which serves code from its own g++ and from every older one.
namespace arena::referee {

/// The folder with the runtime libraries of a g++ that is not the system's, as from conda or a cluster's module.
/// Empty for the system's, or if there is no g++.
std::filesystem::path compilers_own_libraries();

/// The environment that gives the plugins' host the newest libstdc++ among Arena's, the compiler's and the
/// system's. `first` is loaded ahead of it.
std::vector<std::string> preload_for_plugins(const std::filesystem::path& first = {});

}  // namespace arena::referee
