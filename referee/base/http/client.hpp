#pragma once

#include <optional>
#include <string>

namespace arena::referee {

struct HttpAnswer {
  /// 0 if the server could not be reached; `body` then says why.
  int status = 0;
  std::string body;
};

/// Calls one server over HTTP or HTTPS with a bearer token. It follows no redirect, which could lead the token
/// elsewhere.
class HttpClient {
 public:
  /// `url` may have a path, for a server behind a proxy. `ca_file` may be empty. Throws `InputError` for a bad URL.
  HttpClient(const std::string& url, std::string token, std::string ca_file);

  /// A POST if there is a body, else a GET.
  HttpAnswer call(const std::string& path, const std::optional<std::string>& body = std::nullopt) const;

  /// Whether the token would cross a network in the clear.
  bool is_exposed() const;

 private:
  std::string origin_;
  std::string prefix_;
  std::string token_;
  std::string ca_file_;
};

/// For a query's value.
std::string percent_encoded(const std::string& text);
std::string percent_decoded(const std::string& text);

}  // namespace arena::referee
