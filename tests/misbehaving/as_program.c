/* Misbehaves, then fails with "escaped" or "held" in its log. Its argument is the file of orders. */
#include "misbehave.h"

static const char* play_seat(void) {
  for (char line[1000]; fgets(line, sizeof line, stdin);) {
    const char* observation = strstr(line, "{\"rival\"");
    if (!observation) continue;
    const char* result = misbehave_in_seat(observation);
    if (result) return result;
    puts("{\"action\": \"\"}");
    fflush(stdout);
  }
  return "no more input";
}

int main(int count, char** words) {
  const struct Orders orders = read_orders(words[count - 1]);
  if (strcmp(orders.when, "seat") == 0) {
    fprintf(stderr, "%s\n", play_seat());
  } else {
    fputs(misbehave(orders.target) ? "escaped\n" : "held\n", stderr);
  }
  return 1;
}
