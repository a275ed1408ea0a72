// What each address of the server does.
#pragma once

#include <httplib.h>

#include "proof.h"
#include "series.h"

namespace evenlight::web {

struct Site {
  std::uint64_t upload_limit;
  Shoot shoot;
  Proofs proofs;
  Series series;
};

void add_routes(httplib::Server& server, Site& site);

}  // namespace evenlight::web
