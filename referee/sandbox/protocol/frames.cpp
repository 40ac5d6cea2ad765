#include "referee/sandbox/protocol/frames.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "referee/sandbox/protocol/messages.hpp"

namespace arena::host {

void append_frame(std::string& bytes, FrameKind kind, std::string_view payload) {
  bytes += view_of(FrameHeader{kind, static_cast<std::uint32_t>(payload.size())});
  bytes += payload;
}

std::optional<FrameHeader> FrameReader::header(int pipe) {
  const std::optional<std::string_view> bytes = take(pipe, sizeof(FrameHeader));
  if (!bytes) return std::nullopt;
  FrameHeader header;
  std::memcpy(&header, bytes->data(), sizeof header);
  return header;
}

std::optional<std::string_view> FrameReader::take(int pipe, std::size_t size) {
  constexpr std::size_t first_size = 2048;
  if (end_ - begin_ < size) {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
  }
  while (end_ - begin_ < size) {
    if (end_ == buffer_.size()) buffer_.resize(std::max(first_size, std::min(2 * end_, size + sizeof(FrameHeader))));
    const ssize_t count = ::read(pipe, buffer_.data() + end_, buffer_.size() - end_);
    if (count > 0) {
      end_ += count;
    } else if (count == 0 || errno != EINTR) {
      return std::nullopt;
    }
  }
  return std::string_view(buffer_.data() + std::exchange(begin_, begin_ + size), size);
}

}  // namespace arena::host
