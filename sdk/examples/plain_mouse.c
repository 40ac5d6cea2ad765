/* A micromouse in plain C, on <arena/abi.h> alone. It explores depth first until it stops on a goal, walks back along
 * its trail, and then runs that trail again. The messages are those of proto/arena/micromouse/v1/micromouse.proto.
 *
 *   cc -std=c99 -O2 -shared -fPIC -I sdk/include plain_mouse.c -o plain_mouse.so */
#include <arena/abi.h>
#include <stdlib.h>

enum { longest_side = 256, directions = 4 };

typedef struct {
  int x, y, run, on_goal;
  int open[directions]; /* Up, right, down, left. */
} Senses;

typedef struct {
  uint8_t visited[longest_side][longest_side];
  uint8_t trail[longest_side * longest_side]; /* The directions from the start. */
  int depth;                                  /* How far along the trail the mouse stands. */
  int found_goal;
  uint8_t action[4];
} Mouse;

static uint64_t take_varint(arena_bytes* in) {
  uint64_t value = 0;
  for (int shift = 0; in->size > 0 && shift < 64; shift += 7) {
    const uint8_t byte = *in->data++;
    --in->size;
    value |= (uint64_t)(byte & 0x7F) << shift;
    if (byte < 0x80) break;
  }
  return value;
}

/* A field of a protobuf message: a number, or the bytes of a nested message. Both are zero if it is absent. */
typedef struct {
  int number;
  arena_bytes bytes;
} Field;

static Field field(arena_bytes in, uint64_t wanted) {
  while (in.size > 0) {
    const uint64_t tag = take_varint(&in);
    const uint64_t type = tag & 7;
    const uint64_t value = type == 1 ? 8 : type == 5 ? 4 : take_varint(&in);
    const size_t size = type == 0 ? 0 : value < in.size ? (size_t)value : in.size;
    if (tag >> 3 == wanted) return (Field){(int)value, {in.data, size}};
    in.data += size;
    in.size -= size;
  }
  return (Field){0, {NULL, 0}};
}

static Senses read_senses(arena_bytes observation) {
  const arena_bytes cell = field(observation, 1).bytes;
  Senses now = {
      field(cell, 1).number, field(cell, 2).number, field(observation, 2).number, field(observation, 3).number, {0}};
  for (int direction = 0; direction < directions; ++direction) {
    now.open[direction] = field(observation, 4 + direction).number;
  }
  return now;
}

static arena_bytes step(Mouse* mouse, int direction) {
  mouse->action[0] = 1 << 3; /* direction, in which 0 means none */
  mouse->action[1] = (uint8_t)(direction + 1);
  mouse->action[2] = 2 << 3; /* length */
  mouse->action[3] = 1;
  return (arena_bytes){mouse->action, 4};
}

static arena_bytes decide(Mouse* mouse, Senses now) {
  static const int across[directions] = {0, 1, 0, -1};
  static const int upward[directions] = {1, 0, -1, 0};
  static const uint8_t end_exploration[] = {3 << 3, 1};

  if (now.run == 2) return step(mouse, mouse->trail[mouse->depth++]);
  mouse->visited[now.x][now.y] = 1;
  mouse->found_goal |= now.on_goal;
  for (int direction = 0; direction < directions && !mouse->found_goal; ++direction) {
    if (now.open[direction] == 0 || mouse->visited[now.x + across[direction]][now.y + upward[direction]]) continue;
    mouse->trail[mouse->depth++] = (uint8_t)direction;
    return step(mouse, direction);
  }
  if (mouse->depth == 0) return (arena_bytes){end_exploration, sizeof end_exploration};
  return step(mouse, (mouse->trail[--mouse->depth] + 2) % directions);
}

static int32_t create(arena_bytes start, void** agent, arena_bytes* reply) {
  (void)start;
  (void)reply;
  *agent = calloc(1, sizeof(Mouse));
  return *agent != NULL ? ARENA_OK : ARENA_OUT_OF_MEMORY;
}

static int32_t act(void* agent, arena_bytes observation, arena_bytes* reply) {
  *reply = decide(agent, read_senses(observation));
  return ARENA_OK;
}

ARENA_EXPORT const arena_plugin arena_agent_plugin = {
    ARENA_ABI_VERSION, sizeof(arena_plugin), "micromouse", create, act, free};
