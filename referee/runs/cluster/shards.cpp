#include "referee/runs/cluster/shards.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"
#include "referee/runs/tournament/rounds.hpp"

namespace arena::referee {

std::vector<std::size_t> missing_by_shard(const Store& store, std::size_t count) {
  constexpr std::size_t stride = 1024;
  const std::vector<StoredEntrant> entrants = store.recorded_entrants();
  const std::size_t size = store.lineup_size();
  const std::size_t playing = store.info().plan.is_adaptive() ? 1 : count;
  std::vector<std::size_t> missing(count);
  for (std::size_t first = 0; first < size; first += stride) {
    for (const Unplayed& unplayed : store.unplayed(entrants, {}, first, first + stride)) {
      missing[unplayed.slot.position % playing] += unplayed.entrants.size();
    }
  }
  return missing;
}

std::string incomplete_shards(const std::vector<std::size_t>& missing) {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < missing.size(); ++index) {
    if (missing[index] > 0) names.push_back(fmt::format("{}/{}", index + 1, missing.size()));
  }
  return join(names, ", ");
}

std::set<fs::path> run_folders_in(const fs::path& folder) {
  if (Store::exists(folder)) return {""};
  std::set<fs::path> found;
  std::error_code ignored;
  for (const fs::directory_entry& part : fs::directory_iterator(folder / "parts", ignored)) {
    if (Store::exists(part)) found.insert("parts" / part.path().filename());
  }
  return found;
}

std::string merge_shards(const std::vector<fs::path>& shards, const fs::path& out) {
  std::size_t count = 1;
  for (const fs::path& folder : shards) {
    const Store first(shards.front(), Store::Access::read);
    const Store shard(folder, Store::Access::read);
    if (const auto difference = tournament_difference(first, shard)) {
      throw InputError(
          folder, 0,
          fmt::format("this is a shard of another tournament than {}: {}", shards.front().string(), *difference));
    }
    count = std::max(count, shard.info().shard.count);
  }

  const auto is_out = [&](const fs::path& folder) {
    return fs::weakly_canonical(folder / ".") == fs::weakly_canonical(out / ".");
  };
  Store merged(out, Store::Access::write);
  if (std::ranges::any_of(shards, is_out)) {
    merged.begin_like(merged);
  } else {
    const Store first(shards.front(), Store::Access::read);
    if (const auto difference = merged.current() ? tournament_difference(merged, first) : std::nullopt) {
      throw InputError(
          out, 0, fmt::format("this folder holds another tournament ({}); choose another with --out", *difference));
    }
    merged.begin_like(first);
  }
  for (const fs::path& folder : shards) {
    if (!is_out(folder)) merged.merge(Store(folder, Store::Access::read));
  }
  pair_next_rounds(merged);
  return incomplete_shards(missing_by_shard(merged, count));
}

}  // namespace arena::referee
