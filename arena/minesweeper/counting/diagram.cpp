#include "arena/minesweeper/counting/diagram.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace arena::counting {
namespace {

constexpr int cost_of_term = 16;
constexpr int cost_of_edge = 32;
/// Offsets are ints, whatever the budget.
constexpr std::int64_t most_products = std::numeric_limits<int>::max() / 4;
/// Up to this many nodes in a layer, a scan beats a hash table.
constexpr std::size_t short_layer = 24;

}  // namespace

Status Diagram::build(const Problem& problem, bool probe, Budget& budget) {
  mines_ = problem.mines();
  components_.clear();
  layers_.clear();
  edges_.clear();
  terms_ = 0;
  products_ = 0;
  groups_.assign(problem);
  if (!lay_out_fields(problem, probe)) return Status::inconsistent;
  if (!budget.spend(cost_of_edge * std::ssize(groups_.named_cells()))) return Status::too_hard;

  sweep_.reset(groups_, problem.constraints());
  // Backwards, so that the probe's component is the first.
  for (int constraint = problem.constraints() - 1; constraint >= 0; --constraint) {
    if (!sweep_.order_component(groups_, constraint, budget)) continue;
    if (const Status status = add_component(budget); status != Status::counted) return status;
    if (probe && components_.size() == 1) keep_probe_ends(problem);
  }
  return Status::counted;
}

bool Diagram::choose(int mines) {
  if (mines < 0 || mines >= std::ssize(probe_ends_) || probe_ends_[mines].terms == 0) return false;
  components_.front().end = probe_ends_[mines];
  return true;
}

/// False if some constraint is impossible by itself.
bool Diagram::lay_out_fields(const Problem& problem, bool probe) {
  probe_ = probe ? problem.constraints() - 1 : -1;
  fields_.resize(problem.constraints());
  unsigned greatest = 1;
  for (int constraint = 0; constraint < problem.constraints(); ++constraint) {
    const int cells = static_cast<int>(problem.cells_of(constraint).size());
    // The probe needs all its cells, but has room to spare for ever: nothing is ruled out, and its field counts down.
    const int need = constraint == probe_ ? cells : problem.mines_of(constraint);
    if (need < 0 || need > cells) return false;
    fields_[constraint] = {.need = need, .room = constraint == probe_ ? 2 * cells : cells};
    greatest |= need;
  }
  field_bits_ = static_cast<int>(std::bit_ceil<unsigned>(std::bit_width(greatest)));
  return true;
}

void Diagram::keep_probe_ends(const Problem& problem) {
  const int cells = static_cast<int>(problem.cells_of(probe_).size());
  probe_ends_.assign(cells + 1, {});
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    probe_ends_[cells - need(&states_[node * words_], fields_[probe_].bit)] = nodes_[node];
  }
}

Status Diagram::add_component(Budget& budget) {
  words_ = (sweep_.width() + 1) * field_bits_ / 64 + 1;
  spare_bits_.clear();
  next_bit_ = 0;
  opened_.resize(words_);
  per_mine_.resize(words_);
  states_.assign(words_, 0);
  const int root = terms_++;
  nodes_.assign(1, {.fewest = 0, .terms = 1, .offset = root});
  for (const int group : sweep_.order()) {
    enter_group(group);
    if (!add_layer(group, budget)) return Status::too_hard;
    if (nodes_.empty()) return Status::inconsistent;
  }
  components_.push_back({.root = root, .end = nodes_.front()});
  return Status::counted;
}

void Diagram::enter_group(int group) {
  for (int word = 0; word < words_; ++word) opened_[word] = per_mine_[word] = 0;
  for (const int constraint : groups_.constraints_of(group)) {
    Field& field = fields_[constraint];
    if (field.bit < 0) {
      field.bit = take_bit();
      opened_[field.bit >> 6] |= static_cast<Word>(field.need) << (field.bit & 63);
    }
    per_mine_[field.bit >> 6] |= Word{1} << (field.bit & 63);
    field.room -= groups_.size(group);
  }
  for (const int constraint : groups_.constraints_of(group)) {
    if (fields_[constraint].room == 0) spare_bits_.push_back(fields_[constraint].bit);
  }
}

int Diagram::take_bit() {
  if (spare_bits_.empty()) return std::exchange(next_bit_, next_bit_ + field_bits_);
  const int bit = spare_bits_.back();
  spare_bits_.pop_back();
  return bit;
}

/// Until `finish_layer`, the new edges join node numbers, not offsets.
bool Diagram::add_layer(int group, Budget& budget) {
  const int size = groups_.size(group);
  const std::size_t most_nodes = nodes_.size() * (size + 1);
  if (!budget.spend(static_cast<std::int64_t>(most_nodes) * (cost_of_edge + 8 * words_))) return false;
  next_nodes_.clear();
  if (next_states_.size() < most_nodes * words_) next_states_.resize(most_nodes * words_);
  table_.assign(most_nodes <= short_layer ? 0 : std::bit_ceil(most_nodes + most_nodes / 2), -1);

  const int first_edge = static_cast<int>(edges_.size());
  for (int from = 0; from < std::ssize(nodes_); ++from) {
    Word* state = &states_[from * words_];
    for (int word = 0; word < words_; ++word) state[word] += opened_[word];
    int fewest = 0;
    int most = size;
    for (const int constraint : groups_.constraints_of(group)) {
      const int needed = need(state, fields_[constraint].bit);
      fewest = std::max(fewest, needed - fields_[constraint].room);
      most = std::min(most, needed);
    }
    for (int mines = fewest; mines <= most; ++mines) add_edge(from, mines);
  }
  const std::int64_t products_before = products_;
  const int terms_before = terms_;
  finish_layer(group, first_edge);
  return budget.spend(products_ - products_before + std::int64_t{cost_of_term} * (terms_ - terms_before)) &&
         products_ < most_products;
}

void Diagram::add_edge(int from, int mines) {
  const int fresh = static_cast<int>(next_nodes_.size());
  for (int word = 0; word < words_; ++word) {
    next_states_[fresh * words_ + word] = states_[from * words_ + word] - mines * per_mine_[word];
  }
  const int to = find_twin(fresh);
  const int fewest = nodes_[from].fewest + (mines_ ? mines : 0);
  const int terms = nodes_[from].terms;
  if (to == fresh) {
    next_nodes_.push_back({.fewest = fewest, .terms = terms});
  } else {
    Node& node = next_nodes_[to];
    const int end = std::max(node.fewest + node.terms, fewest + terms);
    node.fewest = std::min(node.fewest, fewest);
    node.terms = end - node.fewest;
  }
  edges_.push_back({.from = from, .to = to, .terms = terms, .mines = mines});
}

/// The first node of the next layer with the same state as `fresh`, which may be `fresh` itself.
int Diagram::find_twin(int fresh) {
  const Word* state = &next_states_[fresh * words_];
  const auto same = [&](int node) {
    const Word* other = &next_states_[node * words_];
    return *other == *state && (words_ == 1 || std::equal(state, state + words_, other));
  };
  if (table_.empty()) {
    int node = 0;
    while (!same(node)) ++node;
    return node;
  }
  Word hash = 0;
  for (int word = 0; word < words_; ++word) hash = (std::rotl(hash, 29) ^ state[word]) * 0x9e3779b97f4a7c15;
  for (std::size_t slot = hash >> (64 - std::countr_zero(table_.size()));; slot = (slot + 1) & (table_.size() - 1)) {
    if (table_[slot] < 0) table_[slot] = fresh;
    if (same(table_[slot])) return table_[slot];
  }
}

void Diagram::finish_layer(int group, int first_edge) {
  for (Node& node : next_nodes_) node.offset = std::exchange(terms_, terms_ + node.terms);
  for (Edge& edge : std::span(edges_).subspan(first_edge)) {
    const Node& from = nodes_[edge.from];
    const Node& to = next_nodes_[edge.to];
    edge.from = from.offset;
    edge.to = to.offset + from.fewest + (mines_ ? edge.mines : 0) - to.fewest;
    products_ += edge.terms;
  }
  layers_.push_back({.group = group, .first_edge = first_edge, .end_edge = static_cast<int>(edges_.size())});
  nodes_.swap(next_nodes_);
  states_.swap(next_states_);
}

}  // namespace arena::counting
