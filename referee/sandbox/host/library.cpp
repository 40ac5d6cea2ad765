#include <array>
#include <bit>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

#include "referee/sandbox/host/serve.hpp"

/// For fork servers in other languages: see `Warden` in referee/sandbox/client/warden.hpp.
extern "C" __attribute__((visibility("default"))) int arena_serve_jobs() {
  arena::host::serve_jobs();
  return 0;
}

// The library has a heap of its own. In the fork server's, each order would leave its holes, and the addresses of an
// agent's objects would depend on which episodes came before.
namespace {

/// Begins each block. A block's size is a power of two.
struct alignas(std::max_align_t) BlockHeader {
  BlockHeader* next_free;
  std::size_t power;
};

struct {
  std::array<BlockHeader*, 64> free_by_power;
  std::size_t used;
  alignas(BlockHeader) std::array<std::byte, 8 << 20> bytes;
} own_heap;

}  // namespace

void* operator new(std::size_t size) {
  if (size > own_heap.bytes.size()) throw std::bad_alloc();
  const std::size_t power = std::bit_width(size + sizeof(BlockHeader));
  BlockHeader*& first_free = own_heap.free_by_power.at(power);
  if (BlockHeader* block = first_free) {
    first_free = block->next_free;
    return block + 1;
  }
  const std::size_t end = own_heap.used + (std::size_t{1} << power);
  if (end > own_heap.bytes.size()) throw std::bad_alloc();
  return new (&own_heap.bytes[std::exchange(own_heap.used, end)]) BlockHeader{nullptr, power} + 1;
}

void operator delete(void* memory) noexcept {
  if (memory == nullptr) return;
  BlockHeader* block = static_cast<BlockHeader*>(memory) - 1;
  block->next_free = std::exchange(own_heap.free_by_power[block->power], block);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
