#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "evenlight/controls.h"
#include "evenlight/estimator.h"
#include "evenlight/light_file.h"

namespace evenlight {

/// kDng is the DNG that evenlight writes; any DNG is read as kRaw. kHeif and kRaw are only read.
enum class Format : std::uint8_t { kJpeg, kPng, kTiff, kWebp, kAvif, kDng, kHeif, kRaw };

/// A format that can be written, from its name or an extension without the dot, in either case.
EVENLIGHT_EXPORT std::optional<Format> format_named(const std::string& name);
/// The format that a file name's extension stands for.
EVENLIGHT_EXPORT std::optional<Format> format_of_name(const std::filesystem::path& name);
/// The format that a file's contents have, if it can be read and they are a picture's.
EVENLIGHT_EXPORT std::optional<Format> format_of_file(const std::filesystem::path& path);
/// The usual extension, with its dot.
EVENLIGHT_EXPORT std::string extension_of(Format format);
/// What a file of this format is saved as by default: JPEG for raw, DNG and HEIF, or else the same.
EVENLIGHT_EXPORT Format default_output(Format source);

enum class Subsampling : std::uint8_t { k444, k422, k420 };

/// Whatever is not set follows the source file. A format passes over a quality or subsampling that it lacks.
struct EVENLIGHT_EXPORT SaveOptions {
  std::optional<Format> format;  ///< If not set, the output's extension decides before the source does.
  std::optional<int> quality;    ///< 1 to 100.
  std::optional<Subsampling> subsampling;
  std::optional<int> depth;   ///< Bits in a sample: 8, or 16 for PNG, TIFF and DNG, or 10 or 12 for AVIF.
  bool overwrite = false;     ///< The source itself is never replaced.
  std::string recipe;         ///< The caller's settings, in any form, for `is_made_from` to know again.
  std::optional<int> resize;  ///< The most pixels along the longer side.
  bool srgb = false;          ///< Convert the colours to sRGB.
  std::vector<std::filesystem::path> inputs;  ///< Further files that were read, and so are never replaced.

  /// Throws Error if a value is out of range, or if this format cannot be written so.
  void check(std::optional<Format> written = {}) const;
  /// Throws Error if the output is one of `inputs`.
  void check_output(const std::filesystem::path& output) const;
  /// The `side` at which to open or decode a photo that is to be saved so. The command uses it too.
  [[nodiscard]] int side_to_read() const;
};

/// Whether `output` is as it was saved, from the present contents of `input` and with this recipe.
/// The recipe of a Corrector's settings covers them all.
EVENLIGHT_EXPORT bool is_made_from(const std::filesystem::path& output, const std::filesystem::path& input,
                                   const std::string& recipe);

struct Saved {
  bool copied = false;  ///< Nothing had changed, so the output has the source's very bytes.
  /// What the source holds and the output does not, such as "depth map". docs/formats.md lists the names.
  std::vector<std::string> dropped;
};

/// A picture file in memory, with its metadata. Errors name the file; "-" is standard input or output.
class EVENLIGHT_EXPORT Photo {
 public:
  /// Wraps pixels, to save them. They must be sRGB.
  explicit Photo(const Image& image);
  static Photo open(const std::filesystem::path& path);
  /// Quicker for a large JPEG or raw file, which it reads at a fraction of its size that is at least `side`
  /// long.
  static Photo open(const std::filesystem::path& path, int side);
  /// From the bytes of a file, which are copied.
  static Photo decode(std::span<const std::uint8_t> bytes, int side = std::numeric_limits<int>::max());
  Photo(Photo&& other) noexcept;
  Photo& operator=(Photo&& other) noexcept;
  ~Photo();

  /// Of a raw file: linear floats, which `save` and `to_srgb` develop.
  [[nodiscard]] const Image& image() const;
  /// What the light is estimated on: `image`, or of a raw file a small copy as it was shot, which costs far
  /// less.
  [[nodiscard]] const Image& overview() const;
  /// The width and height of the upright picture in the file.
  [[nodiscard]] std::pair<int, int> size() const;
  [[nodiscard]] Format format() const;
  /// When it was taken, in seconds on the camera's clock.
  [[nodiscard]] std::optional<std::int64_t> time() const;

  /// Estimates, adjusts and applies the light of every page, and returns that of the first.
  Light correct(const Estimator& estimator, const Controls& controls = {});
  /// The same with a light that is known.
  Light apply(const Light& light, const Controls& controls = {});
  Light apply(const LightFile& light, const Controls& controls = {});

  /// The format that `save` would write.
  [[nodiscard]] Format output_format(const SaveOptions& options = {},
                                     const std::filesystem::path& path = {}) const;
  /// The file appears whole or not at all. A photo that has not changed is copied, byte for byte.
  /// The rating, label and keywords in an XMP sidecar of the source go into it.
  Saved save(const std::filesystem::path& path, const SaveOptions& options = {}) const;
  /// The bytes that `save` would write.
  [[nodiscard]] std::vector<std::uint8_t> encode(const SaveOptions& options = {}) const;

  struct Impl;

 private:
  explicit Photo(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

}  // namespace evenlight
