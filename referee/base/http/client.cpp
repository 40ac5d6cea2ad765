// The one unit that includes cpp-httplib.
#include "referee/base/http/client.hpp"

// Newer versions would ask leave to send a body, and over TLS wait for ever where a proxy gives none.
#define CPPHTTPLIB_EXPECT_100_THRESHOLD 0

#include <httplib.h>
#include <unistd.h>

#include "arena/core/errors.hpp"
#include "arena/core/hash.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"

namespace arena::referee {
namespace {

constexpr int patience_seconds = 30;

std::string reason_for(httplib::Error error) {
  if (error == httplib::Error::SSLServerVerification)
    return "its certificate is not trusted; --ca-file names one to trust";
  if (error == httplib::Error::SSLConnection) return "it does not speak HTTPS";
  if (error == httplib::Error::SSLLoadingCerts) return "the certificates to trust cannot be read";
  return error == httplib::Error::Read || error == httplib::Error::Write ? "the connection broke"
                                                                         : "nothing answers there";
}

/// Newer versions of the library have renamed the setting.
void send_paths_as_given(auto& client) {
  if constexpr (requires { client.set_path_encode(false); }) {
    client.set_path_encode(false);
  } else {
    client.set_url_encode(false);
  }
}

/// The OpenSSL that a portable Arena carries does not know this distribution's place. Empty leaves the choice to it.
std::string system_certificates() {
  if (!environment_variable("SSL_CERT_FILE").empty() || !environment_variable("SSL_CERT_DIR").empty()) return "";
  for (const char* file : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                           "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (::access(file, R_OK) == 0) return file;
  }
  return "";
}

}  // namespace

HttpClient::HttpClient(const std::string& url, std::string token, std::string ca_file)
    : token_(std::move(token)), ca_file_(std::move(ca_file)) {
  const std::regex form(R"((https?://)?((?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::\d{1,5})?)((?:/[\w.~%-]+)*)/*)");
  constexpr std::size_t longest_url = 1000;
  std::smatch parts;
  if (url.size() > longest_url || !std::regex_match(url, parts, form)) {
    throw InputError("a server's URL looks like https://arena.example.org, not '" + excerpt(url, 80) + "'");
  }
  origin_ = (parts[1].matched ? parts[1].str() : "http://") + parts[2].str();
  prefix_ = parts[3];
}

bool HttpClient::is_exposed() const {
  return !std::regex_match(origin_, std::regex(R"(https://.*|http://(localhost|127\.[\d.]+|\[::1\])(:\d+)?)"));
}

HttpAnswer HttpClient::call(const std::string& path, const std::optional<std::string>& body) const {
  httplib::Client client(origin_);
  send_paths_as_given(client);
  client.set_bearer_token_auth(token_);
  client.set_connection_timeout(patience_seconds);
  client.set_read_timeout(patience_seconds);
  client.set_write_timeout(patience_seconds);
  if (const std::string trusted = ca_file_.empty() ? system_certificates() : ca_file_; !trusted.empty())
    client.set_ca_cert_path(trusted);
  const httplib::Result result =
      body ? client.Post(prefix_ + path, *body, "application/octet-stream") : client.Get(prefix_ + path);
  return result ? HttpAnswer{result->status, result->body} : HttpAnswer{0, reason_for(result.error())};
}

std::string percent_encoded(const std::string& text) {
  std::string encoded;
  for (const char& letter : text) encoded += "%" + to_hex(std::string_view(&letter, 1));
  return encoded;
}

std::string percent_decoded(const std::string& text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto is_hex = [&](std::size_t i) {
      return i < text.size() && std::isxdigit(static_cast<unsigned char>(text[i])) != 0;
    };
    if (text[at] == '%' && is_hex(at + 1) && is_hex(at + 2)) {
      decoded += static_cast<char>(std::stoi(text.substr(at + 1, 2), nullptr, 16));
      at += 2;
    } else {
      decoded += text[at] == '+' ? ' ' : text[at];
    }
  }
  return decoded;
}

}  // namespace arena::referee
