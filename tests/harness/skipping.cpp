// What harness_test.py gives to run_suite.py.
#include <gtest/gtest.h>

#include <cstdlib>

TEST(Sample, Passes) {}
TEST(Sample, Fails) { FAIL(); }
TEST(Sample, Skips) { GTEST_SKIP() << std::getenv("REASON"); }
TEST(Sample, DISABLED_IsOff) {}
