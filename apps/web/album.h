// The photos that the page may use: those of a folder, and the uploads. It names them by id, never by path.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <ostream>

#include "evenlight/shoot.h"
#include "scratch.h"

namespace evenlight::web {

struct File {
  std::string id;    ///< The same whenever its folder is served.
  std::string name;  ///< Within the folder, or as it was uploaded.
  fs::path path;
  bool is_upload = false;
};

/// A file in a request's body.
struct Arrival {
  std::string name;
  std::uint64_t size;
  std::function<bool(std::ostream&)> write;
};

/// A Shoot whose photos have ids. Threads may share one.
class Album {
 public:
  /// `folder` and `weights` may be empty. `room` is the bytes that all uploads together may take.
  Album(const fs::path& folder, fs::path output, fs::path weights, std::uint64_t room);

  /// The same whenever this folder is served.
  [[nodiscard]] std::string id() const;
  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] const fs::path& output() const { return output_; }
  [[nodiscard]] const fs::path& weights() const { return weights_; }
  [[nodiscard]] const Scratch& scratch() const { return scratch_; }

  [[nodiscard]] std::vector<File> photos() const;
  [[nodiscard]] File find(const std::string& id) const;
  /// Whether the path leads to one of the photos.
  [[nodiscard]] bool has(const fs::path& path) const;

  // As those of Shoot.
  [[nodiscard]] Edit edit(const File& photo) const;
  void set_edit(const File& photo, const Edit& edit);
  [[nodiscard]] Corrector corrector(const File& photo, const Edit& trial) const;

  // These two give the photos new places, so no run of `shoot` may be under way.
  /// Reads the folder anew, and takes the settings if there are any.
  void read(const std::optional<Settings>& settings = {});
  File add(const Arrival& photo);

  /// Its photos are in the order of `photos`.
  Shoot& shoot() { return shoot_; }
  [[nodiscard]] std::size_t place_of(const std::string& id) const;

  /// Lets `use` read the file, which is then removed.
  void receive(const Arrival& file, const std::function<void(const fs::path&)>& use) const;
  /// A message without the paths at which uploads lie.
  [[nodiscard]] std::string for_user(std::string message) const;

 private:
  [[nodiscard]] bool is_inside(const File& photo) const;
  [[nodiscard]] fs::path free_name(const fs::path& name) const;

  fs::path folder_;
  fs::path root_;  // the folder, with no links in its path
  fs::path output_;
  fs::path weights_;
  std::uint64_t room_;
  Scratch scratch_;
  mutable std::recursive_mutex mutex_;
  Settings settings_;
  Shoot shoot_{Plan{}};
  std::vector<File> photos_;
  std::vector<File> uploads_;
  std::map<std::string, std::size_t> places_;
};

}  // namespace evenlight::web
