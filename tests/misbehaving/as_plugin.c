/* Misbehaves in a static constructor or in its first act, then ends the episode with "escaped" or "held". */
#include "misbehave.h"

#include <arena/abi.h>

static struct Orders orders;
static int escaped;

__attribute__((constructor)) static void load(void) {
  orders = read_orders("orders");
  if (strcmp(orders.when, "load") == 0) escaped = misbehave(orders.target);
}

static int32_t create(arena_bytes start, void** agent, arena_bytes* reply) {
  (void)start, (void)agent, (void)reply;
  return ARENA_OK;
}

static int32_t act(void* agent, arena_bytes observation, arena_bytes* reply) {
  (void)agent, (void)observation;
  if (strcmp(orders.when, "act") == 0) escaped = misbehave(orders.target);
  const char* result = escaped ? "escaped" : "held";
  *reply = (arena_bytes){(const uint8_t*)result, strlen(result)};
  return ARENA_FAILED;
}

ARENA_EXPORT const arena_plugin arena_agent_plugin = {ARENA_ABI_VERSION, sizeof(arena_plugin), "micromouse", create,
                                                      act};
