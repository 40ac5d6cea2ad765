// The one unit that includes Beast. Sockets are served by one thread; handlers, which may block, by a few others.
#include "referee/base/http/server.hpp"

#include <sys/resource.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <map>
#include <optional>
#include <sstream>
#include <thread>

#include "arena/core/errors.hpp"
#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::size_t handler_threads = 8;
constexpr std::size_t most_head_bytes = 16 << 10;
constexpr std::size_t read_bytes = 16 << 10;
constexpr auto patience = 5s;
constexpr std::size_t slowest_bytes_a_second = 16 << 10;

Clock::duration time_for(std::size_t bytes) {
  return patience + std::chrono::milliseconds(1000 * bytes / slowest_bytes_a_second);
}

class Connection;

/// What all connections share. Only the sockets' thread touches `open`.
struct Service {
  HttpHandler handler;
  std::map<std::uint64_t, std::weak_ptr<Connection>> open;
  asio::io_context sockets{1};
  asio::thread_pool handlers{handler_threads};
};

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Service& service, tcp::socket socket, std::uint64_t id)
      : service_(service), socket_(std::move(socket)), timer_(service.sockets), id_(id) {}

  void await_request() {
    parser_.emplace();
    parser_->header_limit(most_head_bytes);
    parser_->body_limit(UINT64_MAX);
    admission_ = {};
    enter(Stage::head, patience);
    parse();
  }

  /// Whether closing it would cost nobody an upload or an answer.
  bool is_expendable() const { return stage_ == Stage::head || stage_ == Stage::draining; }

  void close() {
    error_code ignored;
    socket_.close(ignored);  // NOLINT(bugprone-unused-return-value): the same error.
    timer_.cancel();
    stage_ = Stage::closed;
    service_.open.erase(id_);
  }

 private:
  enum class Stage { head, body, handling, answering, draining, closed };

  void enter(Stage stage, Clock::duration allowed) {
    stage_ = stage;
    since_ = Clock::now();
    allow(allowed);
  }

  void allow(Clock::duration allowed) {
    timer_.expires_at(since_ + allowed);
    timer_.async_wait([self = shared_from_this()](error_code cancelled) {
      if (!cancelled && self->timer_.expiry() <= Clock::now()) self->time_out();
    });
  }

  void time_out() {
    if (stage_ == Stage::body || (stage_ == Stage::head && parser_->got_some()))
      return refuse(408, "the request came too slowly");
    if (stage_ != Stage::handling) close();
  }

  void read() {
    if (std::exchange(reading_, true)) return;
    socket_.async_read_some(buffer_.prepare(read_bytes),
                            [self = shared_from_this()](error_code error, std::size_t bytes) {
                              self->reading_ = false;
                              if (error) return self->close();
                              self->buffer_.commit(bytes);
                              self->take_input();
                            });
  }

  void take_input() {
    if (stage_ == Stage::head || stage_ == Stage::body) return parse();
    if (stage_ != Stage::draining) return;
    buffer_.clear();
    read();
  }

  bool stage_is_read() const { return stage_ == Stage::head ? parser_->is_header_done() : parser_->is_done(); }

  void parse() {
    error_code error;
    while (!error && buffer_.size() > 0 && !stage_is_read()) buffer_.consume(parser_->put(buffer_.data(), error));
    const std::size_t received = parser_->get().body().size();
    if (received > admission_.most_body_bytes) return refuse_size();
    // Older versions of Beast set no limit on a chunk's header or on trailers; they wait in the buffer until they end.
    const std::size_t most_waiting = error == http::error::bad_chunk_extension ? 4000 : most_head_bytes;
    if (error == http::error::header_limit || (error && buffer_.size() > most_waiting))
      return refuse(431, "the request's headers are too long");
    if (error && error != http::error::need_more) return refuse(400, "this is not an HTTP request");
    if (!stage_is_read()) {
      if (stage_ == Stage::body) allow(std::min(time_for(received), Clock::now() - since_ + patience));
      return read();
    }
    if (stage_ == Stage::head) return admit();
    respond();
  }

  /// Runs `work` on a handler's thread, and then `next` here. `work` touches no socket.
  void handle(std::function<void()> work, void (Connection::*next)()) {
    stage_ = Stage::handling;
    asio::post(service_.handlers, [self = shared_from_this(), work = std::move(work), next]() mutable {
      work();
      auto& sockets = self->service_.sockets;
      asio::post(sockets, [self = std::move(self), next] { (*self.*next)(); });
    });
  }

  void admit() {
    const auto& head = parser_->get();
    error_code gone;
    const HttpRequest request{std::string(head.method_string()), std::string(head.target()),
                              std::string(head[http::field::authorization]),
                              socket_.remote_endpoint(gone).address().to_string(), id_};
    handle([this, request] { admission_ = service_.handler.admit(request); }, &Connection::await_body);
  }

  void await_body() {
    if (admission_.most_body_bytes == 0) return respond();
    if (parser_->content_length().value_or(0) > admission_.most_body_bytes) return refuse_size();
    if (boost::beast::iequals(parser_->get()[http::field::expect], "100-continue")) {
      error_code seen_by_next_read;
      socket_.send(asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")), MSG_DONTWAIT, seen_by_next_read);
    }
    enter(Stage::body, patience);
    parse();
  }

  void respond() {
    handle([this] { response_ = admission_.respond(std::move(parser_->get().body())); }, &Connection::answer);
  }

  void refuse_size() {
    refuse(413, "the upload is larger than the limit of " + std::to_string(admission_.most_body_bytes >> 10) + " KiB");
  }

  void refuse(int status, const std::string& reason) {
    response_ = service_.handler.refuse(status, reason);
    answer();
  }

  void answer() {
    admission_ = {};
    const bool keep = parser_->is_done() && parser_->keep_alive() && response_.status < 400;
    http::response<http::empty_body> head(static_cast<http::status>(response_.status), 11);
    head.set(http::field::content_type, response_.content_type);
    for (const auto& [name, value] : response_.headers) head.set(name, value);
    head.content_length(response_.body.size());
    head.keep_alive(keep);
    const bool head_only = parser_->is_header_done() && parser_->get().method() == http::verb::head;
    output_ = (std::ostringstream() << head.base()).str() + (head_only ? "" : response_.body);
    response_ = {};

    enter(Stage::answering, time_for(output_.size()));
    asio::async_write(socket_, asio::buffer(output_), [self = shared_from_this(), keep](error_code error, std::size_t) {
      self->output_ = std::string();
      if (error) return self->close();
      if (keep) return self->await_request();
      self->drain();
    });
  }

  /// Closing with unread input would reset the connection, and the client might lose the answer.
  void drain() {
    ::shutdown(socket_.native_handle(), SHUT_WR);
    enter(Stage::draining, 2s);
    if (!reading_) take_input();
  }

  Service& service_;
  tcp::socket socket_;
  asio::steady_timer timer_;
  std::uint64_t id_;
  Stage stage_ = Stage::head;
  Clock::time_point since_;
  bool reading_ = false;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  Admission admission_;
  HttpResponse response_;
  std::string output_;
};

tcp::endpoint endpoint_at(const std::string& address, asio::io_context& context) {
  const std::size_t colon = address.rfind(':');
  const std::string host(colon == std::string::npos ? "" : trim(std::string_view(address).substr(0, colon), "[]"));
  const std::int64_t port = parse_integer(address.substr(colon + 1)).value_or(-1);
  if (port < 0 || port > UINT16_MAX)
    throw InputError("an address is HOST:PORT, as in 127.0.0.1:8080, not '" + excerpt(address) + "'");
  error_code not_numeric;
  const asio::ip::address numeric =
      asio::ip::make_address(host.empty() || host == "localhost" ? "127.0.0.1" : host, not_numeric);
  if (!not_numeric) return {numeric, static_cast<std::uint16_t>(port)};
  return *tcp::resolver(context).resolve(host, std::to_string(port)).begin();
}

/// Half of the descriptors are left for the store and the agents.
std::size_t connection_limit() {
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  return std::min<std::size_t>(4096, files.rlim_cur / 2);
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(const std::string& address, HttpHandler handler)
      : service_{std::move(handler)},
        acceptor_(service_.sockets, endpoint_at(address, service_.sockets)),
        endpoint_(acceptor_.local_endpoint()) {
    accept();
    thread_ = std::thread([this] { service_.sockets.run(); });
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() {
    service_.sockets.stop();
    thread_.join();
    service_.handlers.join();
  }

  const tcp::endpoint& endpoint() const { return endpoint_; }

 private:
  void accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (error || service_.open.size() >= most_connections_) drop_oldest_idle();
      if (!error && service_.open.size() < most_connections_) {
        const auto connection = std::make_shared<Connection>(service_, std::move(socket), ++connections_);
        service_.open[connections_] = connection;
        connection->await_request();
      }
      accept();
    });
  }

  /// So that silent connections, however many, cannot keep a real request out.
  void drop_oldest_idle() {
    for (const auto& [id, weak] : service_.open) {
      if (const auto connection = weak.lock(); connection && connection->is_expendable()) return connection->close();
    }
  }

  Service service_;
  tcp::acceptor acceptor_;
  tcp::endpoint endpoint_;
  std::size_t most_connections_ = connection_limit();
  std::uint64_t connections_ = 0;
  std::thread thread_;
};

HttpServer::HttpServer(const std::string& address, HttpHandler handler) {
  try {
    listener_ = std::make_unique<Listener>(address, std::move(handler));
  } catch (const boost::system::system_error& error) {
    throw InputError("cannot listen on " + address + ": " + error.code().message());
  }
}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const { return (std::ostringstream() << "http://" << listener_->endpoint()).str(); }

bool HttpServer::is_loopback() const { return listener_->endpoint().address().is_loopback(); }

}  // namespace arena::referee
