/* Misbehaves, then fails with "escaped" or "held" in its log. Its argument is the file of orders. */
#include "misbehave.h"

int main(int count, char** words) {
  const struct Orders orders = read_orders(words[count - 1]);
  fputs(misbehave(orders.target) ? "escaped\n" : "held\n", stderr);
  return 1;
}
