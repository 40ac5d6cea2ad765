/* The C interface between a referee and a game from outside. game.hpp implements it; so does the Python SDK's host.
 *
 * A game exports one `arena_game` named `arena_game_plugin`. Each episode, and each other request, gets a fresh
 * process. Requests and replies are lines of UTF-8, in which a line end within a text is written as "\r". A request's
 * first line is its verb. In a reply, and in the lines of a turn, a line is a letter, a seat's digit and then a text.
 *
 *   request                                  reply
 *   describe                                 v0 and an object with the members of game.hpp's `About`
 *   generate, read, write, check_settings    v0 and the JSON result; or x0, a line number, a space and why it is
 * refused start                                    b and a briefing for each seat; then as for a turn turn, with for
 * each seat that is to      x and why, for each action that is refused. Then o and an observation for move a and its
 * action, or f for a      each seat that is to move; or r and a result for each that is still in; fault or neither, if
 * the game cannot go on without those that failed
 *
 * The second line of all but `describe` and `turn` is {"value": ARGUMENT, "settings": {...}, "seats": N, "key": HEX}.
 * If the last line of a start or a turn is d0, the reply ends with d and a drawing, or e and a failure, for each seat;
 * a turn with no other line only draws. A failure is the name of the author's function, a line end, and the reason. */
#ifndef ARENA_GAME_ABI_H
#define ARENA_GAME_ABI_H

#include "abi.h"

#define ARENA_GAME_ABI_VERSION 1
#define ARENA_GAME_SYMBOL "arena_game_plugin"

/* A later version may add fields to the end, and verbs and members to the messages; it never changes these. */
typedef struct arena_game {
  uint32_t abi_version; /* ARENA_GAME_ABI_VERSION */
  uint32_t size;        /* sizeof(arena_game) */

  /* Returns ARENA_OK, or ARENA_FAILED with a failure in `reply`. `request` lasts until the call returns, and `reply`
   * must last until the next. No exception may leave it. */
  int32_t (*answer)(arena_bytes request, arena_bytes* reply);
} arena_game;

#endif
