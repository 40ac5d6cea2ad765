#include "referee/sandbox/client/log_pipe.hpp"

#include <linux/memfd.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

host::Noticeboard* map_noticeboard(const Descriptor& file) {
  constexpr std::size_t size = sizeof(host::Noticeboard);
  void* memory = file && ::ftruncate(file.get(), size) == 0
                     ? ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0)
                     : MAP_FAILED;
  if (memory == MAP_FAILED) throw_system_error("cannot share memory with the sandbox");
  return new (memory) host::Noticeboard;
}

}  // namespace

LogPipe::LogPipe()
    : file_(static_cast<int>(::syscall(SYS_memfd_create, "noticeboard", MFD_CLOEXEC))),
      board_(map_noticeboard(file_)) {}

LogPipe::~LogPipe() { ::munmap(board_, sizeof *board_); }

void LogPipe::reset(Descriptor read_end) {
  read_end_ = std::move(read_end);
  board_ = new (board_) host::Noticeboard;
}

std::size_t LogPipe::printed_bytes(int warden) const {
  constexpr int eager_tries = 100;
  for (int tries = 0;; ++tries) {
    const std::uint64_t progress = board_->log_progress;
    int waiting = 0;
    ::ioctl(read_end_.get(), FIONREAD, &waiting);
    if (progress % 2 == 0 && board_->log_progress == progress) return progress / 2 + waiting;
    // Some bytes are on their way from the pipe to the count, unless the warden has died with them.
    ::sched_yield();
    pollfd hang_up{warden, 0, 0};
    if (::poll(&hang_up, 1, tries < eager_tries ? 0 : 1) > 0) return progress / 2;
  }
}

}  // namespace arena::referee
