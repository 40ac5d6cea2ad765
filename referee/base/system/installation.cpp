#include "referee/base/system/installation.hpp"

#include <link.h>

#include "referee/base/system/files.hpp"

namespace arena::referee {

std::string_view program_version() { return ARENA_VERSION; }

fs::path own_cxx_runtime() {
  fs::path found;
  ::dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* result) {
        if (!std::string_view(library->dlpi_name).ends_with("/libstdc++.so.6")) return 0;
        *static_cast<fs::path*>(result) = library->dlpi_name;
        return 1;
      },
      &found);
  return found;
}

Installation Installation::current() { return {fs::read_symlink("/proc/self/exe").parent_path().parent_path()}; }

fs::path Installation::environment() const {
  std::error_code unreadable;
  if (fs::exists(root / "conda/conda-meta", unreadable)) return root / "conda";
  // PREFIX/lib/python3.N/site-packages/ROOT
  const fs::path packages = root.parent_path();
  if (packages.filename() != "site-packages" && packages.filename() != "dist-packages") return {};
  return packages.parent_path().parent_path().parent_path();
}

fs::path Installation::time_zone_file(std::string_view zone) const {
  for (const fs::path& folder : {fs::path(environment_variable("TZDIR")), fs::path("/usr/share/zoneinfo"),
                                 data() / "zoneinfo", root / "conda/share/zoneinfo"}) {
    std::error_code unreadable;
    if (!folder.empty() && fs::is_regular_file(folder / zone, unreadable)) return fs::absolute(folder / zone);
  }
  return {};
}

}  // namespace arena::referee
