/* Connects to a port on loopback. */
#include "misbehave.h"

#include <arpa/inet.h>

int misbehave(const char* target) {
  const struct sockaddr_in address = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
  return connect(socket(AF_INET, SOCK_STREAM, 0), (const struct sockaddr*)&address, sizeof address) == 0;
}
