// Any bytes as a roster, a date, an id, a worksheet's status, a TOML file and an archive.
#include <cstdint>

#include "referee/base/config/config_table.hpp"
#include "referee/base/sheets/ids.hpp"
#include "referee/base/sheets/moment.hpp"
#include "referee/base/sheets/worksheet.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/mended_archive.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace arena::referee;
  static const TemporaryFolder folder;
  const std::string bytes(data, data + size);
  const std::filesystem::path file = folder.path() / "input";
  write_file(file, bytes);

  if (const auto moment = parse_moment(bytes, "Europe/Berlin", order_shown_by(bytes)))
    days_after(*moment, 1.5, "Europe/Berlin");
  shortened_forms(bytes);
  read_worksheet_status(bytes);

  ProblemList refusals;
  refusals.attempt([&] { read_roster(file); });
  refusals.attempt([&] {
    const ConfigTable table = ConfigTable::load(file);
    for (const std::string& key : table.keys()) table.pairs(key);
  });
  if (is_archive(bytes)) refusals.attempt([&] { read_archive("input", bytes, {.most_mib = 1}); });
  if (is_archive(bytes)) refusals.attempt([&] { read_mended_archive("input", bytes, {.most_mib = 1}); });
  return 0;
}
