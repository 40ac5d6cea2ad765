#include "referee/runs/tournament/recorder.hpp"

#include <algorithm>
#include <utility>

#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t largest_batch = 4 * mebibyte;

}  // namespace

template <class Item>
void Recorder::gather(std::vector<Item>& list, Item item, std::size_t bytes) {
  std::unique_lock lock(gathering_);
  list.push_back(std::move(item));
  bytes_ += sizeof(Item) + bytes;
  if (bytes_ < largest_batch) return;
  lock.unlock();
  flush();
}

void Recorder::add(Batch::InstanceData instance) {
  const std::size_t bytes = instance.data.size();
  gather(batch_.instances, std::move(instance), bytes);
}

void Recorder::add(Batch::Skip skip) { gather(batch_.skips, std::move(skip), 0); }

void Recorder::add(std::vector<Batch::Played> match) {
  std::size_t bytes = 0;
  for (const Batch::Played& played : match) {
    const Record& record = played.record;
    bytes += sizeof played + record.actions.stored().size() + record.log.size() + record.log_spans.size() +
             record.drawings.stored().size() + record.outcome.detail.size();
  }
  gather(matches_, std::move(match), bytes);
}

Batch Recorder::take() {
  const std::scoped_lock lock(gathering_);
  bytes_ = 0;
  for (std::vector<Batch::Played>& match : std::exchange(matches_, {})) {
    if (std::ranges::all_of(match, std::cref(keep_), &Batch::Played::record))
      std::ranges::move(match, std::back_inserter(batch_.records));
  }
  return std::exchange(batch_, {});
}

void Recorder::write_now(const std::vector<Batch::Played>& played) {
  const std::scoped_lock lock(writing_);
  Batch batch = take();
  batch.records.insert(batch.records.end(), played.begin(), played.end());
  store_.save(batch);
}

void Recorder::flush() {
  const std::scoped_lock lock(writing_);
  const Batch batch = take();
  if (!batch.instances.empty() || !batch.skips.empty() || !batch.records.empty()) store_.save(batch);
}

}  // namespace arena::referee
