#include "referee/agents/java/jvm_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

constexpr std::string_view constant_options =
    // A command may name a Java that lacks some of these.
    "-XX:+IgnoreUnrecognizedVMOptions "
    // Nothing is sized by the machine.
    "-XX:ActiveProcessorCount=1 -XX:-UseContainerSupport -XX:CompressedClassSpaceSize=64m "
    "-XX:ReservedCodeCacheSize=64m -Dfile.encoding=UTF-8 -Duser.timezone=UTC -Djava.awt.headless=true "
    // These would write to /tmp.
    "-XX:-UsePerfData -XX:+DisableAttachMechanism "
    // The launcher gives the first size to the main thread, and the JVM the second to any other.
    "-Xss16m -XX:ThreadStackSize=1024 "
    // A program's stdout is its moves.
    "-XX:+DisplayVMOutputToStderr -Xlog:disable -Xlog:all=error:stderr "
    // In whichever thread it happens, and even if the agent would catch it.
    "-XX:+ExitOnOutOfMemoryError "
    // So that an exception and a time limit can name their line in compiled code too.
    "-XX:-OmitStackTraceInFastThrow -XX:+UseCountedLoopSafepoints -XX:LoopStripMiningIter=1000 "
    // Moving the JDK's archive of classes to a random address takes a tenth of the start.
    "-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 "
    // The JIT's time counts as the agent's, and by default much goes on what runs only while Java starts.
    "-XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=15000";

bool sizes_heap(const std::string& word) {
  return word.starts_with("-Xm") || (word.starts_with("-XX:") && (word.find("HeapSize=") != std::string::npos ||
                                                                  word.find("RAM") != std::string::npos));
}

bool chooses_collector(const std::string& word) { return word.starts_with("-XX:+Use") && word.ends_with("GC"); }

}  // namespace

std::size_t java_heap_mib(std::size_t memory_mib) {
  // The JVM's code and classes, the JIT's working memory and the main stack; then tables that grow with the heap.
  const std::size_t own_mib = 88 + memory_mib / 32;
  constexpr std::size_t least_mib = 8;
  return std::max(memory_mib, own_mib + least_mib) - own_mib;
}

void add_jvm_options(Job& job) {
  std::vector<std::string> options;
  for (const std::string_view option : split(constant_options)) options.emplace_back(option);
  // It has no threads of its own, and runs out of memory at the same point in every run.
  if (std::ranges::none_of(job.command, chooses_collector)) options.emplace_back("-XX:+UseSerialGC");
  if (std::ranges::none_of(job.command, sizes_heap)) {
    const std::size_t heap = java_heap_mib(job.limits.memory_mib);
    // One array must fit in the old generation, so the young one is small.
    const std::size_t young = std::min<std::size_t>(heap / 4, 32);
    options.insert(options.end(),
                   {fmt::format("-Xms{}m", heap), fmt::format("-Xmx{}m", heap), fmt::format("-Xmn{}m", young)});
  }
  if (!job.scratch.empty()) options.push_back("-Djava.io.tmpdir=" + job.scratch.string());
  job.command.insert(job.command.begin() + 1, options.begin(), options.end());
}

}  // namespace arena::referee
