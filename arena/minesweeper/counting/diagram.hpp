#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "arena/minesweeper/counting/groups.hpp"
#include "arena/minesweeper/counting/problem.hpp"
#include "arena/minesweeper/counting/sweep.hpp"

namespace arena::counting {

/// All the layouts of a problem, as one layered graph for each connected component.
///
/// A layer decides how many mines one group holds. A node stands for all the choices so far that leave the open
/// constraints with the same needs, so the paths are the layouts, and there are far fewer nodes than paths. A node
/// owns a run of *terms*, one for each number of mines used on the way to it. The diagram only lays the terms out:
/// a `Tally` holds their values, in whatever kind of number.
class Diagram {
 public:
  struct Node {
    int fewest = 0;  ///< The number of mines that the first term stands for.
    int terms = 0;
    int offset = 0;
  };
  /// Putting `mines` in the layer's group carries a run of terms from one node into another.
  struct Edge {
    int from;
    int to;
    int terms;
    int mines;
  };
  struct Layer {
    int group;
    int first_edge;
    int end_edge;
  };
  struct Component {
    int root;  ///< The offset of its first term.
    Node end;
  };

  /// With `probe`, the last constraint, which must name a cell, may hold any number of mines, and its component has
  /// an end for each. `Status::counted` only says that every component has a layout.
  Status build(const Problem& problem, bool probe, Budget& budget);

  /// Makes the probe hold `mines`. False if its component does not allow that.
  bool choose(int mines);

  const Groups& groups() const { return groups_; }
  std::optional<int> mines() const { return mines_; }
  std::span<const Component> components() const { return components_; }
  std::span<const Layer> layers() const { return layers_; }
  std::span<const Edge> edges(const Layer& layer) const {
    return {edges_.data() + layer.first_edge, edges_.data() + layer.end_edge};
  }
  int terms() const { return terms_; }
  /// The multiplications in one pass over the edges.
  std::int64_t products() const { return products_; }

 private:
  /// A state packs the need of each open constraint into a field of a few words.
  using Word = std::uint64_t;
  struct Field {
    int bit = -1;
    int need = 0;
    int room = 0;  ///< The cells of its constraint that later layers will decide.
  };

  bool lay_out_fields(const Problem& problem, bool probe);
  void keep_probe_ends(const Problem& problem);
  Status add_component(Budget& budget);
  void enter_group(int group);
  int take_bit();
  bool add_layer(int group, Budget& budget);
  void add_edge(int from, int mines);
  int find_twin(int fresh);
  void finish_layer(int group, int first_edge);
  int need(const Word* state, int bit) const {
    return static_cast<int>((state[bit >> 6] >> (bit & 63)) & ((Word{1} << field_bits_) - 1));
  }

  Groups groups_;
  Sweep sweep_;
  std::optional<int> mines_;
  std::vector<Component> components_;
  std::vector<Layer> layers_;
  std::vector<Edge> edges_;
  int terms_ = 0;
  std::int64_t products_ = 0;
  int probe_ = -1;
  std::vector<Node> probe_ends_;

  std::vector<Field> fields_;  ///< By constraint.
  std::vector<int> spare_bits_;
  int next_bit_ = 0;
  int field_bits_ = 0;
  int words_ = 0;
  std::vector<Word> opened_;    ///< The needs of the constraints that begin in this layer.
  std::vector<Word> per_mine_;  ///< What each mine in this layer takes off a state.
  std::vector<Node> nodes_, next_nodes_;
  std::vector<Word> states_, next_states_;
  std::vector<int> table_;  ///< Open addressing from a state to its place in `next_nodes_`.
};

}  // namespace arena::counting
