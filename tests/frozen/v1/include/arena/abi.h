/* The C interface between a referee and a plugin. It is all that an agent in C needs.
 *
 * A plugin exports one `arena_plugin` named `arena_agent_plugin`. The bytes that cross are the protobuf messages of
 * proto/arena. A later version may add fields to the end of the struct; it never changes these. */
#ifndef ARENA_ABI_H
#define ARENA_ABI_H

#include <stddef.h>
#include <stdint.h>

#define ARENA_ABI_VERSION 1
#define ARENA_PLUGIN_SYMBOL "arena_agent_plugin"

/* What `create` and `act` return. */
#define ARENA_OK 0
#define ARENA_FAILED 1        /* The episode ends as `crashed`; `reply` holds the reason as text. */
#define ARENA_OUT_OF_MEMORY 2 /* The episode ends as `memory_limit`. */

typedef struct arena_bytes {
  const uint8_t* data;
  size_t size;
} arena_bytes;

/* Bytes passed in belong to the caller and last until the call returns. Bytes passed out through `reply` belong to the
 * plugin and must last until its next call. No exception may leave a call. */
typedef struct arena_plugin {
  uint32_t abi_version; /* ARENA_ABI_VERSION */
  uint32_t size;        /* sizeof(arena_plugin) */
  const char* game;     /* The game's id. */

  /* Begins an episode. `start` is an arena.v1.Start. Whatever is put in `*agent` is passed to the other two calls. */
  int32_t (*create)(arena_bytes start, void** agent, arena_bytes* reply);
  /* Turns the game's Observation into its Action, in `reply`. */
  int32_t (*act)(void* agent, arena_bytes observation, arena_bytes* reply);
  /* Ends an episode whose `create` succeeded. The process may be ended without it. */
  void (*destroy)(void* agent);
} arena_plugin;

#ifdef __cplusplus
#define ARENA_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define ARENA_EXPORT __attribute__((visibility("default")))
#endif

#endif
