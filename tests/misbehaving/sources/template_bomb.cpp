// Instantiates 2^40 types.
template <int depth, class Path>
struct Tree {
  static constexpr int size = Tree<depth - 1, Tree*>::size + Tree<depth - 1, const Tree*>::size;
};
template <class Path>
struct Tree<0, Path> {
  static constexpr int size = 0;
};

int main() { return Tree<40, int>::size; }
