#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "evenlight/estimator.h"

#pragma GCC visibility push(default)
namespace evenlight {

enum class Format : std::uint8_t { kJpeg, kPng, kTiff };

/// The format that a file name's extension stands for, in either case.
std::optional<Format> format_of_name(const std::filesystem::path& name);
/// The usual extension, with its dot.
std::string extension_of(Format format);

enum class Subsampling : std::uint8_t { k444, k422, k420 };

/// Whatever is not set follows the source file.
struct SaveOptions {
  std::optional<Format> format;  ///< If not set, the output's extension decides before the source does.
  std::optional<int> quality;    ///< 1 to 100.
  std::optional<Subsampling> subsampling;
  bool overwrite = false;  ///< The source itself is never replaced.
};

struct Document;

/// A picture file in memory, with its metadata. Errors name the file; "-" is standard input or output.
class Photo {
 public:
  /// Wraps pixels, to save them. They must be sRGB.
  explicit Photo(const Image& image);
  static Photo open(const std::filesystem::path& path);
  Photo(Photo&& other) noexcept;
  Photo& operator=(Photo&& other) noexcept;
  ~Photo();

  [[nodiscard]] const Image& image() const;
  [[nodiscard]] Format format() const;

  /// Corrects every page, and returns the light of the first.
  Light correct(const Estimator& estimator);
  void apply(const Light& light);

  /// The file appears whole or not at all.
  void save(const std::filesystem::path& path, const SaveOptions& options = {}) const;

 private:
  explicit Photo(std::unique_ptr<Document> document);
  std::unique_ptr<Document> document_;
};

}  // namespace evenlight
#pragma GCC visibility pop
