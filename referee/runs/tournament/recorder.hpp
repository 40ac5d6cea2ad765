#pragma once

#include <functional>
#include <mutex>

#include "referee/runs/store/store.hpp"

namespace arena::referee {

/// Gathers what many threads produce, and writes it to the store in batches of bounded size.
class Recorder {
 public:
  /// `keep` is asked about each record just before it is written, and a match goes with any of its records.
  Recorder(Store& store, std::function<bool(const Record&)> keep) : store_(store), keep_(std::move(keep)) {}

  void add(Batch::InstanceData instance);
  void add(Batch::Skip skip);
  /// The records of one match, which are written together or not at all.
  void add(std::vector<Batch::Played> match);
  /// Writes all that has been added, and then `played` whatever `keep` would say.
  void write_now(const std::vector<Batch::Played>& played);
  void flush();

 private:
  template <class Item>
  void gather(std::vector<Item>& list, Item item, std::size_t bytes);
  Batch take();

  Store& store_;
  std::function<bool(const Record&)> keep_;
  std::mutex gathering_;
  /// Keeps batches in order, so that a record is never stored before its instance.
  std::mutex writing_;
  /// Its records are still in `matches_`.
  Batch batch_;
  std::vector<std::vector<Batch::Played>> matches_;
  std::size_t bytes_ = 0;
};

}  // namespace arena::referee
