#include "referee/agents/grpc/endpoint.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/un.h>

#include <algorithm>
#include <map>

#include "arena/core/errors.hpp"
#include "arena/core/source_file.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

constexpr std::string_view plain_scheme = "grpc://";
constexpr std::string_view tls_scheme = "grpcs://";
constexpr std::string_view socket_scheme = "unix:";
constexpr const char* token_variable = "ARENA_GRPC_TOKEN";
constexpr const char* authority_variable = "ARENA_GRPC_CA";

using Options = std::map<std::string, std::string>;

/// What lies between the scheme and the options.
std::string_view address_part(std::string_view spec) {
  for (const std::string_view scheme : {plain_scheme, tls_scheme}) {
    if (spec.starts_with(scheme)) spec.remove_prefix(scheme.size());
  }
  spec = spec.substr(0, spec.find('?'));
  return spec.ends_with('/') ? spec.substr(0, spec.size() - 1) : spec;
}

bool is_socket(std::string_view address) { return address.starts_with(socket_scheme) || address.starts_with('/'); }

Address socket_address(std::string_view path) {
  if (path.starts_with(socket_scheme)) path.remove_prefix(socket_scheme.size());
  if (path.starts_with("///")) path.remove_prefix(2);
  if (path.empty()) throw InputError("'unix:' needs the socket's path after it");
  if (path.size() >= sizeof(sockaddr_un::sun_path)) {
    throw InputError(std::string(path), 0, "this path is too long for a Unix socket; choose a shorter one");
  }
  return {.socket = path};
}

[[noreturn]] void refuse_written_token() {
  throw InputError(fmt::format(
      "a token in an address would show in process lists and logs; use ?token_file=FILE, ?token_env=VARIABLE or {}",
      token_variable));
}

/// No message here quotes an option, which may be a misplaced token.
Options options_of(std::string_view spec) {
  Options options;
  const std::size_t mark = spec.find('?');
  if (mark == std::string_view::npos) return options;
  for (const std::string_view option : split(spec.substr(mark + 1), "&")) {
    const std::string key(option.substr(0, option.find('=')));
    if (key == "token") refuse_written_token();
    const bool known = key == "ca" || key == "token_file" || key == "token_env" || key == "wait";
    if (!known || option.size() <= key.size() + 1) {
      throw InputError("a gRPC agent's options are ca=FILE, token_file=FILE, token_env=VARIABLE and wait=SECONDS");
    }
    options[key] = option.substr(key.size() + 1);
  }
  return options;
}

std::string checked_token(std::string_view text, const std::string& origin) {
  const std::string_view token = trim(text);
  if (token.empty()) throw InputError(origin, 0, "there is no token here");
  if (token.size() > 4096 || !std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; })) {
    throw InputError(origin, 0, "a token is one word of at most 4096 printable ASCII characters");
  }
  return std::string(token);
}

std::string token_for(const Endpoint& endpoint, const Options& options, const std::filesystem::path& base) {
  const bool private_path = endpoint.tls || endpoint.address.is_local();
  if (!options.contains("token_file") && !options.contains("token_env")) return private_path ? read_token({}) : "";
  if (!private_path) {
    throw InputError(endpoint.text(), 0, "a token must not cross the network in the clear; use grpcs://");
  }
  if (options.contains("token_file")) return read_token(base / options.at("token_file"));
  return checked_token(environment_variable(options.at("token_env").c_str()), "the variable that token_env names");
}

std::string authority_for(const Endpoint& endpoint, const Options& options, const std::filesystem::path& base) {
  if (options.contains("ca")) {
    if (!endpoint.tls) throw InputError(endpoint.text(), 0, "ca= is for TLS; use grpcs://");
    return read_pem(base / options.at("ca"));
  }
  const std::string file = environment_variable(authority_variable);
  return endpoint.tls && !file.empty() ? read_pem(file) : "";
}

std::string read_text(const std::filesystem::path& file) {
  return std::string(SourceFile(file.string(), read_file(file, 4)).text());
}

}  // namespace

Address Address::parse(std::string_view text) {
  if (is_socket(text)) return socket_address(text);
  if (text.find('@') != std::string_view::npos) refuse_written_token();
  const std::size_t colon = text.rfind(':');
  const std::string_view host = colon == std::string_view::npos ? "" : text.substr(0, colon);
  const auto port = parse_integer(colon == std::string_view::npos ? text : text.substr(colon + 1));
  const bool plain_host = host.find_first_of(":/ ") == std::string_view::npos;
  if (!port || *port < 0 || *port > 65535 || !(plain_host || (host.starts_with('[') && host.ends_with(']')))) {
    throw InputError(fmt::format("'{}' is not an address: write HOST:PORT or unix:PATH", excerpt(text, 80)));
  }
  return {.host = host.empty() ? "127.0.0.1" : std::string(host), .port = static_cast<int>(*port)};
}

std::string Address::text() const {
  return socket.empty() ? fmt::format("{}:{}", host, port) : fmt::format("{}{}", socket_scheme, socket.string());
}

bool Address::is_local() const {
  if (!socket.empty() || host == "localhost" || host == "[::1]") return true;
  in_addr number{};
  return inet_pton(AF_INET, host.c_str(), &number) == 1 && ntohl(number.s_addr) >> 24 == IN_LOOPBACKNET;
}

Endpoint Endpoint::parse(std::string_view spec, const std::filesystem::path& base) {
  const Options options = options_of(spec);
  Endpoint endpoint{.address = Address::parse(address_part(spec)), .tls = spec.starts_with(tls_scheme)};
  if (!endpoint.address.socket.empty()) endpoint.address.socket = base / endpoint.address.socket;
  endpoint.authority = authority_for(endpoint, options, base);
  endpoint.token = token_for(endpoint, options, base);
  if (options.contains("wait")) {
    const auto seconds = parse_real(options.at("wait"));
    if (!seconds || *seconds < 0 || *seconds > 86400) {
      throw InputError(endpoint.text(), 0, "wait= takes a number of seconds from 0 to 86400");
    }
    endpoint.wait_seconds = *seconds;
  }
  return endpoint;
}

std::string Endpoint::text() const { return fmt::format("{}{}", tls ? tls_scheme : plain_scheme, address.text()); }

bool is_endpoint(std::string_view spec) {
  return spec.starts_with(plain_scheme) || spec.starts_with(tls_scheme) || spec.starts_with(socket_scheme);
}

std::string endpoint_name(std::string_view spec) {
  const Address address = Address::parse(address_part(spec));
  if (!address.socket.empty()) return address.socket.stem().string();
  std::string name;
  for (const std::string_view part : split(address.host, "[]:")) name += fmt::format("{}-", part);
  return name + std::to_string(address.port);
}

std::string read_token(const std::filesystem::path& file) {
  if (!file.empty()) return checked_token(read_text(file), file.string());
  const std::string token = environment_variable(token_variable);
  return token.empty() ? "" : checked_token(token, token_variable);
}

std::string read_pem(const std::filesystem::path& file) {
  std::string text = read_text(file);
  if (text.find("-----BEGIN ") == std::string::npos) {
    throw InputError(file.string(), 0, "this is not a PEM file: it has no '-----BEGIN' line");
  }
  return text;
}

}  // namespace arena::referee
