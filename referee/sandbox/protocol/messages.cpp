#include "referee/sandbox/protocol/messages.hpp"

#include <sys/socket.h>

#include <cerrno>
#include <cstring>

namespace arena::host {
namespace {

struct Control {
  alignas(cmsghdr) std::array<char, CMSG_SPACE(most_passed * sizeof(int))> bytes{};
};

}  // namespace

bool send_message(int socket, std::initializer_list<std::string_view> parts, std::span<const int> descriptors) {
  std::array<iovec, 3> pieces{};
  msghdr message{.msg_iov = pieces.data()};
  for (const std::string_view part : parts) {
    pieces.at(message.msg_iovlen++) = {const_cast<char*>(part.data()), part.size()};
  }
  Control control;
  if (!descriptors.empty()) {
    message.msg_control = control.bytes.data();
    message.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
    cmsghdr* rights = CMSG_FIRSTHDR(&message);
    rights->cmsg_len = CMSG_LEN(descriptors.size_bytes());
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
  }
  while (::sendmsg(socket, &message, MSG_NOSIGNAL) < 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

ssize_t receive_message(int socket, std::span<char> head, std::span<char> body, Passed* descriptors) {
  std::array<iovec, 2> pieces{{{head.data(), head.size()}, {body.data(), body.size()}}};
  msghdr message{.msg_iov = pieces.data(), .msg_iovlen = pieces.size()};
  Control control;
  if (descriptors != nullptr) {
    message.msg_control = control.bytes.data();
    message.msg_controllen = control.bytes.size();
  }
  ssize_t size = 0;
  while ((size = ::recvmsg(socket, &message, MSG_CMSG_CLOEXEC)) < 0) {
    if (errno != EINTR) return -1;
  }
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&message); rights != nullptr && rights->cmsg_type == SCM_RIGHTS) {
    for (std::size_t index = 0; CMSG_LEN((index + 1) * sizeof(int)) <= rights->cmsg_len; ++index) {
      int number = -1;
      std::memcpy(&number, CMSG_DATA(rights) + index * sizeof(int), sizeof number);
      descriptors->at(index).reset(number);
    }
  }
  const auto head_size = static_cast<ssize_t>(head.size());
  return size < head_size ? -1 : size - head_size;
}

}  // namespace arena::host
