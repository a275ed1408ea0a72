// Keeps other sites that are open in the same browser away from the server.
#pragma once

#include <httplib.h>

namespace evenlight::web {

/// Throws Refusal unless the request could be the page's own, with a body of at most `largest_body` bytes.
void check_request(const httplib::Request& request, int port, std::uint64_t largest_body);

/// For every response.
httplib::Headers safe_headers();

}  // namespace evenlight::web
