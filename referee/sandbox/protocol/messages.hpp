// Messages with descriptors, over a Unix packet socket. Nothing here allocates, so a signal handler may use it.
#pragma once

#include <sys/types.h>

#include <array>
#include <initializer_list>
#include <span>
#include <string_view>

#include "referee/base/system/descriptor.hpp"

namespace arena::host {

using referee::Descriptor;

inline constexpr std::size_t most_passed = 8;
using Passed = std::array<Descriptor, most_passed>;

template <class Plain>
std::string_view view_of(const Plain& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class Plain>
std::span<char> space_of(Plain& value) {
  return {reinterpret_cast<char*>(&value), sizeof value};
}

/// Sends up to three `parts` as one message.
bool send_message(int socket, std::initializer_list<std::string_view> parts, std::span<const int> descriptors = {});

/// Fills `head`, then `body`. Returns the size of the body, or -1 if the other side has gone or sent no whole head.
ssize_t receive_message(int socket, std::span<char> head, std::span<char> body = {}, Passed* descriptors = nullptr);

}  // namespace arena::host
