#include "referee/system/installation.hpp"

namespace arena::referee {

Installation Installation::current() {
  return {std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path()};
}

}  // namespace arena::referee
