/* Misbehaves in a static constructor, in its first act or in a seat, then ends the episode with "escaped" or "held". */
#include "misbehave.h"

#include <arena/abi.h>

static struct Orders orders;
static int escaped;
static char game[16] = "micromouse";

__attribute__((constructor)) static void load(void) {
  orders = read_orders("orders");
  if (strcmp(orders.when, "load") == 0) escaped = misbehave(orders.target);
  if (strcmp(orders.when, "seat") == 0) strcpy(game, "custom");
}

static int32_t create(arena_bytes start, void** agent, arena_bytes* reply) {
  (void)start, (void)agent, (void)reply;
  return ARENA_OK;
}

static int32_t act(void* agent, arena_bytes observation, arena_bytes* reply) {
  (void)agent;
  if (strcmp(orders.when, "act") == 0) escaped = misbehave(orders.target);
  const char* result = escaped ? "escaped" : "held";
  if (strcmp(orders.when, "seat") == 0)
    result = misbehave_in_seat(strndupa((const char*)observation.data, observation.size));
  const char* text = result ? result : "\"\"";
  *reply = (arena_bytes){(const uint8_t*)text, strlen(text)};
  return result ? ARENA_FAILED : ARENA_OK;
}

ARENA_EXPORT const arena_plugin arena_agent_plugin = {ARENA_ABI_VERSION, sizeof(arena_plugin), game, create, act};
