#pragma once

#include <map>
#include <variant>

#include "evenlight/corrector.h"

namespace evenlight {

/// The options of one photo. They are kept beside it, in a file that adds ".evenlight" to its name.
class EVENLIGHT_EXPORT Edit {
 public:
  /// Empty if the photo has no edit file. Throws Error if that is damaged, or from a later release.
  static Edit open(const std::filesystem::path& photo);
  /// Replaces the file in one step. An empty edit removes it. Throws Error if `open` would refuse the result.
  void save(const std::filesystem::path& photo) const;
  static std::filesystem::path file_of(const std::filesystem::path& photo);

  /// The text of such a file, which docs/formats.md describes.
  static Edit parse(std::string_view json);
  [[nodiscard]] std::string json() const;

  /// As Settings::set. A mask or a light file is copied in, and the photo of "like" is named from the folder
  /// of this one.
  void set(const std::string& name, const std::string& value);
  /// Sets "like" in the edit of `photo`, from a path that starts in the working folder.
  void set_like(const std::filesystem::path& photo, const std::filesystem::path& leader);
  void reset(const std::string& name) { values_.erase(name); }
  /// Takes the options of `later` in place of its own.
  void merge(const Edit& later);
  [[nodiscard]] bool empty() const { return values_.empty(); }

  /// The settings, with this edit's values for the options that are not among `settings.given`.
  [[nodiscard]] Settings under(Settings settings) const;

  bool operator==(const Edit&) const = default;

  struct Impl;

 private:
  struct Value {
    std::vector<std::string> texts;
    std::variant<std::monostate, Image, LightFile> file;  ///< What the text holds, decoded once.

    bool operator==(const Value& other) const { return texts == other.texts; }
  };
  std::map<std::string, Value> values_;
};

}  // namespace evenlight
