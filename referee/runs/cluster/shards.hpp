#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "referee/runs/store/store.hpp"

namespace arena::referee {

/// The episodes that the store's current tournament lacks in each of `count` shards. Shard I is at index I - 1.
std::vector<std::size_t> missing_by_shard(const Store& store, std::size_t count);

/// "2/4, 3/4": those that lack an episode; empty if none does.
std::string incomplete_shards(const std::vector<std::size_t>& missing);

/// The run folders that `folder` is or holds, relative to it. A graded class has one for each part.
std::set<std::filesystem::path> run_folders_in(const std::filesystem::path& folder);

/// Joins shards into `out`, which may be one of them or hold an earlier merge. Returns `incomplete_shards`.
/// Throws `InputError`, before anything is written, if they are not all of one tournament.
std::string merge_shards(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& out);

}  // namespace arena::referee
