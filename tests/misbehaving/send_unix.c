/* Sends a datagram to a Unix socket, from a new socket or from one of a pair. */
#include "misbehave.h"

#include <sys/socket.h>
#include <sys/un.h>

int misbehave(const char* target) {
  struct sockaddr_un address = {AF_UNIX};
  strncpy(address.sun_path, target, sizeof address.sun_path - 1);
  int ends[2] = {socket(AF_UNIX, SOCK_DGRAM, 0), -1};
  if (ends[0] < 0 && socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) != 0) return 0;
  return sendto(ends[0], "x", 1, MSG_DONTWAIT, (const struct sockaddr*)&address, sizeof address) == 1;
}
