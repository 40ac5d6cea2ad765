#include "referee/runs/tournament/recorder.hpp"

#include <utility>

#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

constexpr std::size_t largest_batch = 4 * mebibyte;

}  // namespace

template <class Item>
void Recorder::gather(std::vector<Item> Batch::* list, Item item, std::size_t bytes) {
  std::unique_lock lock(gathering_);
  (batch_.*list).push_back(std::move(item));
  bytes_ += sizeof(Item) + bytes;
  if (bytes_ < largest_batch) return;
  lock.unlock();
  flush();
}

void Recorder::add(Batch::InstanceData instance) {
  const std::size_t bytes = instance.data.size();
  gather(&Batch::instances, std::move(instance), bytes);
}

void Recorder::add(Batch::Skip skip) { gather(&Batch::skips, std::move(skip), 0); }

void Recorder::add(Batch::Played played) {
  const Record& record = played.record;
  const std::size_t bytes = record.actions.stored().size() + record.log.size() + record.log_spans.size() +
                            record.drawings.stored().size() + record.outcome.detail.size();
  gather(&Batch::records, std::move(played), bytes);
}

Batch Recorder::take() {
  const std::scoped_lock lock(gathering_);
  bytes_ = 0;
  std::erase_if(batch_.records, [&](const Batch::Played& played) { return !keep_(played.record); });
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
