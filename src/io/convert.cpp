#include "io/convert.h"

#include <algorithm>

#include "colour/icc.h"
#include "colour/transfer.h"
#include "core/parallel.h"
#include "image/colour_space.h"
#include "image/layout.h"
#include "image/resample.h"
#include "image/samples.h"
#include "io/develop/develop.h"
#include "io/develop/raw_page.h"
#include "io/metadata/exif.h"
#include "io/metadata/geometry.h"
#include "io/metadata/photoshop.h"
#include "io/metadata/stale.h"

namespace evenlight {
namespace {

Bytes icc_with_srgb_curve(const Profile& profile) {
  Chromaticities primaries = kSrgbPrimaries;
  const Mat3 corners = transpose(kWideToXyz * profile.to_wide());
  for (int i = 0; i < 6; ++i) primaries[i] = corners[i / 2][i % 2] / dot(corners[i / 2], kOnes);
  return make_icc("The source's primaries with the sRGB curve", primaries, {});
}

float unit(float value) { return value > 0 ? std::min(value, 1.F) : 0; }

template <typename From, typename To>
void convert_row(const ImageView& from, const ImageView& to, bool add_curve, const From* in, To* out) {
  const auto store = [](float value) {
    return static_cast<To>(value * kWhite<To> + (std::is_integral_v<To> ? 0.5F : 0));
  };
  const int colours = from.colours();
  const bool has_alpha = from.has_alpha();
  const bool keeps_alpha = to.has_alpha();
  for (int x = 0; x < from.width; ++x, in += from.channels, out += to.channels) {
    const float alpha = has_alpha ? unit(in[colours] / kWhite<From>) : 1;
    const float scale =
        (has_alpha && from.alpha == Alpha::kPremultiplied ? 1 / std::max(alpha, 1e-6F) : 1) / kWhite<From>;
    for (int c = 0; c < to.colours(); ++c) {
      float value = unit(in[colours == 1 ? 0 : c] * scale);
      if (add_curve) value = static_cast<float>(linear_to_srgb(value));
      out[c] = store(keeps_alpha ? value : 1 + (value - 1) * alpha);
    }
    if (keeps_alpha) out[to.colours()] = store(alpha);
  }
}

Page with_samples(const Page& page, const Abilities& abilities, Sample sample) {
  const Image& from = page.image;
  const int channels = from.colours() + (from.has_alpha() && abilities.alpha ? 1 : 0);
  const bool plain = channels == from.channels && (!from.has_alpha() || from.alpha == Alpha::kStraight);
  if (sample == from.sample && (plain || abilities.any_channels)) return page;

  Page result = page;
  Image& to = result.image = Image(from.width, from.height, channels, sample);
  to.orientation = from.orientation;
  to.space = from.space;
  // Linear values need all their bits: with fewer, shadows would band.
  const bool add_curve = sample < from.sample && profile_of(from).curve(1).kind() == Curve::Kind::kLinear;
  if (add_curve && !page.icc.empty()) {
    result.icc = from.colours() == 3 ? icc_with_srgb_curve(profile_of(from)) : Bytes();
    result.icc_is_implied = false;
  }
  with_type(from.sample, [&]<typename From>(From) {
    with_type(sample, [&]<typename To>(To) {
      parallel_for(from.height,
                   [&](int y) { convert_row(from, to, add_curve, from.row<From>(y), to.row<To>(y)); });
    });
  });
  return result;
}

// A page of the same size in another colour space.
Page converted(const Page& from, Sample sample, bool to_srgb) {
  const Image& image = from.image;
  const auto [width, height] = from.raw ? std::pair(from.raw->crop.width, from.raw->crop.height)
                                        : std::pair(image.width, image.height);
  Page page{.image = Image(width, height, image.has_alpha() ? 4 : 3, sample),
            .icc = to_srgb ? srgb_icc() : wide_icc(),
            .dots_per_inch = from.dots_per_inch};
  if (!to_srgb) page.image.space = ColourSpace::from_icc(page.icc);
  page.image.orientation = image.orientation;
  from.raw ? develop(from, page.image, true) : convert_colours(image, page.image, image.is_raw);
  return page;
}

void resize(Image& image, double scale) {
  const auto side = [&](int size) { return std::max(1, static_cast<int>(std::lround(size * scale))); };
  if (scale < 1) image = resampled(image, side(image.width), side(image.height));
}

// The sides come from those in the file, so that reading it at a fraction changes no rounding.
void resize(Page& page, int longest) {
  const auto [width, height] = page.full_size.value_or(std::pair(page.image.width, page.image.height));
  const double scale = 1. * longest / std::max(width, height);
  const auto side = [&](int size) { return std::max(1, static_cast<int>(std::lround(size * scale))); };
  if (longest < std::max(page.image.width, page.image.height))
    page.image = resampled(page.image, side(width), side(height));
}

Sample sample_for(const Image& image, const Abilities& abilities, const SaveOptions& options) {
  const auto holding = [](int bits) {
    return bits <= 8 ? Sample::kU8 : bits <= 16 ? Sample::kU16 : Sample::kF32;
  };
  if (options.depth) return holding(*options.depth);
  return std::min(image.is_raw ? Sample::kU16 : image.sample, holding(abilities.depths.back()));
}

bool is_opaque(const Image& image) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (value_at(image, x, y, image.colours()) < 1) return false;
    }
  }
  return true;
}

void fit_pixels(Page& page, const Abilities& abilities, const SaveOptions& options, Extras& dropped) {
  Image& image = page.image;
  if (image.has_alpha() && !abilities.alpha && !is_opaque(image)) dropped.insert(extra::kTransparency);
  const bool resizes = is_resized(page, options);
  if (image.channels > image.colours() + (image.has_alpha() ? 1 : 0) &&
      (!abilities.any_channels || resizes || options.srgb))
    dropped.insert(extra::kChannels);
  if (page.raw && abilities.linear && page.raw->is_a_mosaic() && !resizes) return;
  if (page.raw && abilities.linear) {
    page.light = light_of(page);
    image = whole_picture(page);
    page.raw = nullptr;
  } else if (!page.raw && image.is_raw && std::isfinite(image.clip)) {  // never corrected, so saved as shot
    image = Image::copy_of(image);
    apply(Light::uniform(image.as_shot), image, image.row(0));
  }
  // A raw picture is resized once it has been developed. In floats it would take four times the memory.
  const bool is_undeveloped = page.raw != nullptr;
  if (options.resize && !is_undeveloped) resize(page, *options.resize);
  Sample sample = abilities.linear ? image.sample : sample_for(image, abilities, options);
  if (image.colours() == 1 && (!abilities.grey || (options.srgb && !page.icc.empty())))
    image = in_colour(image);
  if (image.colours() == 3 && kind_of_icc(page.icc) == IccKind::kGrey) page.icc = rgb_icc_of_grey(page.icc);
  if (image.is_raw && !abilities.linear) {
    // 8 bits are ready to deliver. More are for editing, and get a gamut that loses no colour.
    page = converted(page, sample, options.srgb || sample == Sample::kU8);
    if (options.resize && is_undeveloped) resize(page, *options.resize);
  } else if (options.srgb && (!page.icc.empty() || image.sample == Sample::kF32)) {
    sample = std::min(sample, Sample::kU16);
    page = converted(page, sample, true);
  }
  page = with_samples(page, abilities, sample);
}

// The map is decoded here, so that a damaged one costs the photo no more than itself.
void fit_gain_map(Document& document, const Abilities& abilities) {
  if (!document.gain_map) return;
  if (!abilities.gain_map) return document.drop_gain_map();
  try {
    Image pixels = document.gain_map->decode();
    resize(pixels,
           1. * document.pages.front().image.width / pixels.width);  // it need be no finer than the picture
    document.gain_map->decode = [pixels] { return pixels; };
  } catch (const Error&) {
    document.drop_gain_map();
  }
}

void turn_upright(Document& document) {
  const int orientation = document.pages.front().image.orientation;
  if (orientation == 1) return;
  Image& image = document.pages.front().image;
  image = turned_upright(image);
  turn_upright(document.metadata, orientation, image);
  std::array<double, 2>& dots = document.pages.front().dots_per_inch;
  if (swaps_axes(orientation)) std::swap(dots[0], dots[1]);
  if (!document.gain_map) return;
  Image map = document.gain_map->decode();
  map.orientation = orientation;
  document.gain_map->decode = [pixels = turned_upright(map)] { return pixels; };
}

void fit_metadata(Document& document, const Abilities& abilities, bool has_new_colours) {
  Metadata& metadata = document.metadata;
  const Page& first = document.pages.front();
  set_orientation(metadata, first.image.orientation);
  if (document.changed) drop_balance_settings(metadata.xmp);
  if (document.dropped.contains(extra::kSignature)) drop_signature_link(metadata.xmp);
  if (has_new_colours) {
    set_colour_mark(metadata.exif, first.icc.empty() || first.icc == srgb_icc());
    drop_profile_name(metadata.xmp);
  }
  if (metadata.exif.size() > abilities.exif) {
    const bool had_note = !maker_note_of(metadata.exif).empty();
    metadata.exif = extract_exif(metadata.exif, abilities.exif);
    if (had_note && maker_note_of(metadata.exif).empty()) document.dropped.insert(extra::kMakerNote);
  }
  if (!abilities.iptc && !iptc_of(metadata.photoshop).empty()) document.dropped.insert(extra::kIptc);
}

}  // namespace

bool is_resized(const Page& page, const SaveOptions& options) {
  const auto [width, height] = page.full_size.value_or(std::pair(page.image.width, page.image.height));
  return (page.full_size && !page.raw) || options.resize.value_or(INT_MAX) < std::max(width, height);
}

Document fitted(Document document, const Codec& codec, const SaveOptions& options) {
  const Abilities& abilities = codec.abilities;
  if (document.pages.size() > 1 && !abilities.pages) {
    unsupported(std::string(codec.name) + " cannot hold the source's " +
                std::to_string(document.pages.size()) + " pages");
  }
  const bool same_format = codec.format == document.format;
  const Bytes icc = document.pages.front().icc;
  const bool resizes = is_resized(document.pages.front(), options);
  for (Page& page : document.pages) {
    fit_pixels(page, abilities, options, document.dropped);
    if (!same_format) page.icc_is_implied = false;
  }
  // From JPEG to JPEG, attachments are carried as they are.
  document.keeps_attachments = same_format && codec.format == Format::kJpeg && !resizes;
  if (!document.keeps_attachments) {
    if (!document.views.empty()) document.dropped.insert(extra::kPictures);
    document.views.clear();
    document.dropped.merge(document.tied_to_format);
    drop_attachment_list(document.metadata.xmp);
    fit_gain_map(document, abilities);
  }
  for (Document& view : document.views) view = fitted(view, codec, options);
  if (!same_format && !abilities.orientation) turn_upright(document);
  const Page& first = document.pages.front();
  const auto [width, height] = first.raw ? std::pair(first.raw->crop.width, first.raw->crop.height)
                                         : std::pair(first.image.width, first.image.height);
  if (document.format == Format::kRaw || resizes) set_size(document.metadata, width, height);
  fit_metadata(document, abilities, first.icc != icc);
  return document;
}

}  // namespace evenlight
