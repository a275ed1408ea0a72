// What each address of the server does.
#pragma once

#include <httplib.h>

#include "proof.h"

namespace evenlight::web {

void add_routes(httplib::Server& server, Shoot& shoot, Proofs& proofs, std::uint64_t upload_limit);

}  // namespace evenlight::web
