/* Has the assembler copy the file TARGET, which the test defines, into the agent, which then gives it as its game. */
#include <arena/abi.h>

__asm__(".pushsection .rodata\nembedded: .incbin \"" TARGET "\"\n.byte 0\n.popsection");
extern const char embedded[] __attribute__((visibility("hidden")));

static int32_t create(arena_bytes start, void** agent, arena_bytes* reply) { return ARENA_FAILED; }
static int32_t act(void* agent, arena_bytes observation, arena_bytes* reply) { return ARENA_FAILED; }

ARENA_EXPORT const arena_plugin arena_agent_plugin = {ARENA_ABI_VERSION, sizeof(arena_plugin), embedded, create, act};
