#include "scratch.h"

#include <cstdlib>
#include <cstring>

#include "evenlight/error.h"

namespace evenlight::web {

Scratch::Scratch(const fs::path& parent) {
  std::string name = parent / "evenlight-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw Error(Error::Code::kIo, parent.string() + ": " + std::strerror(errno));
  path_ = name;
}

void Scratch::remove() const {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace evenlight::web
