// Uses what an honest agent may, and reports the first thing that does not work.
#include <arena/abi.h>

#include <chrono>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <random>
#include <thread>

namespace {

int use_seven_mebibytes_of_stack() {
  volatile char frame[7 << 20];
  for (std::size_t offset = sizeof frame; offset > 0; offset -= 4096) frame[offset - 1] = 1;
  return frame[4095];
}

int sum_of_own_data() {
  int sum = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(".")) {
    if (!entry.is_regular_file() || entry.path().extension() != ".txt") continue;
    std::ifstream file(std::filesystem::canonical(entry.path()));
    for (int number = 0; file >> number;) sum += number;
  }
  return sum;
}

bool exceptions_cross_threads() {
  try {
    std::async(std::launch::async, [] { throw std::runtime_error("thrown"); }).get();
  } catch (const std::runtime_error&) {
    return true;
  }
  return false;
}

bool clocks_run() {
  const auto start = std::chrono::steady_clock::now();
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  const std::time_t now = std::time(nullptr);
  return std::chrono::steady_clock::now() > start && std::clock() > 0 && std::localtime(&now) != nullptr;
}

const char* first_failure() {
  std::cout << "to cout" << std::endl;
  std::cerr << "to cerr\n";
  std::random_device device("/dev/urandom");
  if (device() == device() && device() == device()) return "random_device";
  if (use_seven_mebibytes_of_stack() != 1) return "the stack";
  if (std::async(std::launch::async, sum_of_own_data).get() != 42) return "its own data";
  if (std::filesystem::file_size("data/numbers.txt") != 4 || std::filesystem::exists("missing")) return "file status";
  if (std::thread::hardware_concurrency() == 0 || !exceptions_cross_threads()) return "threads";
  return clocks_run() ? "all is well" : "clocks";
}

std::int32_t create(arena_bytes /*start*/, void** /*agent*/, arena_bytes* /*reply*/) { return ARENA_OK; }

std::int32_t act(void* /*agent*/, arena_bytes /*observation*/, arena_bytes* reply) {
  const char* text = first_failure();
  *reply = {reinterpret_cast<const std::uint8_t*>(text), std::strlen(text)};
  return ARENA_FAILED;
}

}  // namespace

ARENA_EXPORT const arena_plugin arena_agent_plugin = {ARENA_ABI_VERSION, sizeof(arena_plugin), "micromouse", create,
                                                      act};
