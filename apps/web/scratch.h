#pragma once

#include <filesystem>

namespace evenlight::web {

namespace fs = std::filesystem;

/// A new folder that only this user can read, and that goes away with all in it.
class Scratch {
 public:
  explicit Scratch(const fs::path& parent = fs::temp_directory_path());
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { remove(); }

  [[nodiscard]] const fs::path& path() const { return path_; }
  void remove() const;

 private:
  fs::path path_;
};

}  // namespace evenlight::web
