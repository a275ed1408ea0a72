#include "serve.h"

#include <future>

#include "core/system/signals.h"
#include "guard.h"
#include "refusal.h"
#include "routes.h"

namespace evenlight::web {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kUsualPort = 6504;     // what a browser holds from 0.2.0 is filed under it
constexpr int kRoomForUploads = 32;  // in files of the largest size
constexpr std::chrono::milliseconds kSignalDelay(100);

Status status_of(Error::Code code) {
  if (code == Error::Code::kInvalidArgument) return Status::kBadRequest;
  if (code == Error::Code::kExists) return Status::kConflict;
  return code == Error::Code::kIo ? Status::kFailed : Status::kUnreadable;
}

Refusal refusal_of(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const Error& error) {
    return {status_of(error.code()), error.what()};
  } catch (const Json::exception& error) {
    return {Status::kBadRequest, error.what()};
  } catch (const std::exception& error) {
    return {Status::kFailed, error.what()};
  }
}

int take_port(httplib::Server& server, std::optional<int> wanted) {
  // httplib's own options would let two servers share a port.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  const int port = wanted.value_or(kUsualPort);
  if (port != 0 && server.bind_to_port(kLoopback, port)) return port;
  const int any = wanted.value_or(0) == 0 ? server.bind_to_any_port(kLoopback) : -1;
  if (any < 0) throw Error(Error::Code::kIo, "port " + std::to_string(port) + " is in use or not allowed");
  return any;
}

}  // namespace

void serve(const ServeOptions& options) {
  catch_every_stop();
  const std::uint64_t upload_limit = std::uint64_t{1024} * 1024 * options.upload_megabytes;
  Site site{upload_limit,
            Album(options.folder, options.output, options.weights, kRoomForUploads * upload_limit)};
  httplib::Server server;
  const int port = take_port(server, options.port);
  const std::string token = new_token();

  // A refused body stays unread, and on a lasting connection it would be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  server.set_default_headers(safe_headers());
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& /*response*/) {
    check_request(request, port, token, upload_limit);
    return httplib::Server::HandlerResponse::Unhandled;
  });
  server.set_exception_handler(
      [&](const auto& /*request*/, auto& response, const std::exception_ptr& thrown) {
        const Refusal refusal = refusal_of(thrown);
        response.status = static_cast<int>(refusal.status);
        response.set_content(site.album.for_user(refusal.what()), "text/plain; charset=utf-8");
      });
  add_routes(server, site);

  const auto listening = std::async(std::launch::async, [&] { server.listen_after_bind(); });
  std::printf("Open http://%s:%d/%s/ in a browser. Ctrl-C ends the page.\n", kLoopback, port, token.c_str());
  std::fflush(stdout);

  while (stop_signal() == 0 && listening.wait_for(kSignalDelay) == std::future_status::timeout) continue;
  // Exports appear whole or not at all, so nothing is worth waiting for.
  site.album.scratch().remove();
  std::_Exit(stop_signal() != 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace evenlight::web
