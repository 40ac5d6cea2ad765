#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace arena::referee {

/// Where a gRPC agent listens: a host and a port, or a Unix socket.
struct Address {
  std::string host;
  int port = 0;
  std::filesystem::path socket;

  /// Takes "HOST:PORT", "unix:PATH", or a bare "PORT" on loopback. Throws `InputError`.
  static Address parse(std::string_view text);

  /// "HOST:PORT" or "unix:PATH", which gRPC and `parse` both take.
  std::string text() const;
  /// Whether what is sent there stays on this machine.
  bool is_local() const;
};

/// How to reach a remote agent.
struct Endpoint {
  Address address;
  bool tls = false;
  /// The certificates to trust, as PEM; empty for the system's.
  std::string authority;
  /// Never to be shown or stored.
  std::string token;
  /// How long a run waits for a server that has gone away.
  double wait_seconds = 30;

  /// Takes an AGENT for which `is_endpoint` holds, and reads the files and variables that it names. Relative paths
  /// start at `base`. Throws `InputError`.
  static Endpoint parse(std::string_view spec, const std::filesystem::path& base);

  /// The AGENT without its options: safe to show.
  std::string text() const;
};

/// Whether an AGENT stands for a gRPC agent.
bool is_endpoint(std::string_view spec);

/// A name for the entrant, made from its address alone.
std::string endpoint_name(std::string_view spec);

/// The token in `file`, or else in ARENA_GRPC_TOKEN; empty if there is none. Throws `InputError`.
std::string read_token(const std::filesystem::path& file);

/// The certificates or key in a PEM file. Throws `InputError`.
std::string read_pem(const std::filesystem::path& file);

}  // namespace arena::referee
