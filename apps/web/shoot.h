// The files that the page may use. It names them by id, never by path.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <ostream>

#include "evenlight/evenlight.h"
#include "scratch.h"

namespace evenlight::web {

struct File {
  std::string id;
  std::string name;   ///< Within the folder, or as it was uploaded.
  fs::path path;      ///< Where it lies.
  fs::path argument;  ///< What its user would call it in a command.
  bool is_upload = false;
  std::string kind = "photo";  ///< Or the option that it is for: "protect" or "light".
};

/// The photos of a folder, and the uploads. Threads may share one.
class Shoot {
 public:
  /// `folder` may be empty. `room` is the bytes that all uploads together may take.
  Shoot(const fs::path& folder, fs::path output, std::uint64_t room);

  /// The same whenever this folder is served.
  [[nodiscard]] std::string id() const;
  [[nodiscard]] const fs::path& output() const { return output_; }
  [[nodiscard]] const Scratch& scratch() const { return scratch_; }

  /// Reads the folder anew.
  std::vector<File> photos();
  [[nodiscard]] File find(const std::string& id, const std::string& kind = "photo") const;
  /// The photos of the folder, or the uploaded ones: whichever this is among.
  [[nodiscard]] std::vector<File> companions(const File& photo) const;
  /// The inputs of a command that takes those.
  [[nodiscard]] std::vector<fs::path> arguments_with(const File& photo) const;
  /// The pixels of an upload. The last are kept, since every move of a slider needs them.
  Image mask(const File& file);
  /// The job that `evenlight correct FOLDER -o OUTPUT` would make of this photo.
  Job job_for(const File& photo, std::optional<Format> format);

  /// Keeps the `size` bytes that `write` gives, if they are a file of this kind.
  File upload(const std::string& kind, const std::string& name, std::uint64_t size,
              const std::function<bool(std::ostream&)>& write);
  /// A message without the paths at which uploads lie.
  [[nodiscard]] std::string for_user(std::string message) const;

 private:
  using Jobs = std::map<fs::path, Job>;
  const Jobs& jobs(std::optional<Format> format);
  [[nodiscard]] bool holds(const fs::path& path) const;
  [[nodiscard]] fs::path free_name(const fs::path& name) const;

  fs::path folder_;
  fs::path root_;  // the folder, with no links in its path
  fs::path output_;
  std::uint64_t room_;
  Scratch scratch_;
  mutable std::mutex mutex_;
  std::vector<File> in_folder_;
  std::vector<File> uploads_;
  std::pair<std::string, Image> mask_;
  std::map<std::optional<Format>, Jobs> jobs_;
};

}  // namespace evenlight::web
