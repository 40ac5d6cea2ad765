/* Has the compiler quote the file TARGET, which the test defines, in a diagnostic. */
#include TARGET
