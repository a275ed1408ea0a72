// A picture file in memory: what every reader fills and every writer takes.
#pragma once

#include "core/file.h"
#include "evenlight/photo.h"
#include "io/develop/raw_picture.h"
#include "io/extras.h"
#include "io/gain_map.h"
#include "io/stamp.h"

namespace evenlight {

/// What can travel from one format to another. Empty members are absent.
struct Metadata {
  Bytes exif;  ///< A TIFF structure, from its byte-order mark on.
  Bytes xmp;
  Bytes photoshop;  ///< Image resources, which hold IPTC.
};

struct Page {
  /// If the page has a raw picture, this is a small stand-in for that, and stays as shot.
  Image image;
  Bytes icc;  ///< Empty for sRGB, and for floats in linear sRGB.
  /// The file says what `icc` says in another way, which a writer of the same format keeps.
  bool icc_is_implied = false;
  /// The file says in so many words that it is sRGB, which outranks EXIF.
  bool is_marked_srgb = false;
  std::array<double, 2> dots_per_inch{};
  std::shared_ptr<const RawPicture> raw;
  std::optional<Light> light;  ///< What is to be taken out of that.
  /// The stored size that the file gives it, if `image` has been read at a fraction of that.
  std::optional<std::pair<int, int>> full_size;
};

/// What only the source's own format can hold. Each format derives its own.
struct Details {
  virtual ~Details() = default;
};

struct Document {
  std::filesystem::path name = "picture";
  bool is_on_disk = false;  ///< The name is its path.
  Format format = Format::kPng;
  std::vector<Page> pages;
  Metadata metadata;
  std::shared_ptr<const Details> details;
  std::shared_ptr<const InputFile> source;
  std::optional<GainMap> gain_map;
  /// Further photos in the file, such as the other eye's of an MPO. Only its own format holds them.
  std::vector<Document> views;
  Extras dropped;                 ///< What no output gets.
  Extras tied_to_format;          ///< What the details hold, and so only an output of the same format gets.
  bool keeps_attachments = true;  ///< A JPEG's go into a JPEG as they are.
  bool changed = true;
  std::optional<Stamp> stamp;     ///< For the writer to store.
  std::optional<Bytes> sidecars;  ///< What they say, if they have been read already.

  void drop_gain_map() {
    gain_map.reset();
    dropped.insert(extra::kGainMap);
  }

  /// The source's details if it has this format, or else the format's defaults.
  template <typename T>
  [[nodiscard]] const T& details_or_default() const {
    static const T kDefault{};
    const auto* own = dynamic_cast<const T*>(details.get());
    return own != nullptr ? *own : kDefault;
  }
};

/// Colour keeps its full size from quality 90 on, unless the options say otherwise.
inline Subsampling subsampling_at(int quality, const SaveOptions& options) {
  return options.subsampling.value_or(quality >= 90 ? Subsampling::k444 : Subsampling::k420);
}

}  // namespace evenlight
