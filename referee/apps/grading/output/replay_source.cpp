#include "referee/apps/grading/output/replay_source.hpp"

#include "arena/core/game_tools.hpp"
#include "referee/apps/grading/grades/coursework.hpp"
#include "referee/results/report/packing.hpp"
#include "referee/results/report/replays.hpp"

namespace arena::referee::grading {
namespace {

/// Beyond these, no scene would fit a page, and drawing it would only take time.
constexpr std::size_t most_instance_bytes = 128 << 10, most_stored_action_bytes = 64 << 10;

}  // namespace

ReplaySource::Folder::Folder(const std::filesystem::path& path) : store(path, Store::Access::read) {
  for (const StoredEntrant& entrant : store.entrants()) entrants[entrant.name] = entrant;
}

std::string ReplaySource::packed_scene(const Part& part, const std::string& entrant, const Slot& slot) try {
  const GameTools* tools = part.game->tools();
  if (part.hidden || tools == nullptr || tools->viewer_script().empty()) return "";
  Folder& folder = folders_.try_emplace(&part, out_ / part_folder(part)).first->second;
  if (folder.too_large.contains(slot.position) || !folder.entrants.contains(entrant)) return "";
  const std::optional<Record> record = folder.store.record(folder.entrants.at(entrant), slot);
  if (!record || !record->counts() || record->actions.stored().size() > most_stored_action_bytes) return "";
  const Playthrough playthrough = folder.store.playthrough(slot, *record);
  if (playthrough.instance.data.size() > most_instance_bytes) {
    folder.too_large.insert(slot.position);
    return "";
  }
  const std::string scene = tools->scene_json(playthrough);
  return scene == "null" ? "" : packed(JsonText::verbatim(scene));
} catch (const InputError&) {
  // An episode that cannot be drawn must not keep a class from its grades. The page gives its command.
  return "";
}

std::string ReplaySource::packed_log(const Part& part, const std::string& entrant, const Slot& slot) const {
  const Folder& folder = folders_.at(&part);
  const Record record = folder.store.record(folder.entrants.at(entrant), slot).value();
  return record.log.empty() ? "" : packed(log_data(record));
}

}  // namespace arena::referee::grading
