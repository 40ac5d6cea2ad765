// Throws an exception that nothing catches.
#include <stdexcept>

extern "C" int misbehave(const char* /*target*/) { throw std::runtime_error("lost in the maze"); }
