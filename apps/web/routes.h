// What each address of the server does.
#pragma once

#include <httplib.h>

#include "loupe.h"
#include "task.h"

namespace evenlight::web {

struct Site {
  std::uint64_t upload_limit;
  Album album;
  Task task{album};
  Proofs previews{6};      // the photo, the next two, and the last three
  Proofs thumbnails{128};  // a screen of the grid
  Loupe loupe;
};

void add_routes(httplib::Server& server, Site& site);

}  // namespace evenlight::web
