/* Leaves a thread running after its move. */
#include "meanwhile.h"

int misbehave(const char* target) { return ran_meanwhile(target, NULL); }
