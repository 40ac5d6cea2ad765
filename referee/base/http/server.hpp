#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace arena::referee {

struct HttpRequest {
  std::string method;
  /// The path and query, as they were sent.
  std::string target;
  std::string authorization;
  std::string peer_address;
  /// The same for every request of one connection.
  std::uint64_t connection = 0;
};

struct HttpResponse {
  int status = 200;
  std::string content_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

/// What to do with a request, decided from its head before any of its body is read.
struct Admission {
  std::function<HttpResponse(std::string body)> respond;
  /// With 0, the body is not wanted: the answer goes at once.
  std::size_t most_body_bytes = 0;
};

struct HttpHandler {
  /// Called from several threads.
  std::function<Admission(const HttpRequest&)> admit;
  /// The answer to a request that is malformed, too large or too slow.
  std::function<HttpResponse(int status, const std::string& reason)> refuse;
};

/// An HTTP/1.1 server on which a slow or silent client holds no thread, and holds its connection only briefly.
class HttpServer {
 public:
  /// Serves until destroyed. `address` is HOST:PORT, where port 0 is any free one, or a PORT of the loopback.
  /// Throws `InputError` if it cannot listen there.
  HttpServer(const std::string& address, HttpHandler handler);
  ~HttpServer();

  std::string url() const;
  bool is_loopback() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace arena::referee
