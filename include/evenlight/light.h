#pragma once

#include <array>
#include <vector>

#include "evenlight/image.h"

#pragma GCC visibility push(default)
namespace evenlight {

/// The light of a picture, as a small grid of the gains that take it out. The grid covers the
/// upright picture, less any bars or transparent margins, so it fits that picture at any size.
class Light {
 public:
  /// Natural logarithms of the gains of red and blue in linear Rec. 2020, as quadratics in a
  /// pixel's brightness t: {red, blue, red·t, blue·t, red·t², blue·t²}.
  /// t is -1 at black and 0 at the picture's mean, and tends to 1 above it.
  using Cell = std::array<float, 6>;

  /// White light, which changes nothing.
  Light() : Light(1, 1, {Cell{}}) {}
  /// Cells row by row. Throws Error if their number is wrong or one is not finite.
  Light(int width, int height, std::vector<Cell> cells);
  /// One light for the whole picture, in linear Rec. 2020 at any scale.
  static Light uniform(const std::array<double, 3>& colour);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] bool is_white() const;

  /// The interpolated cell at a point; x and y run from 0 to 1 across the picture.
  [[nodiscard]] Cell at(double x, double y) const;
  /// The colour of the light at a point and brightness, in linear Rec. 2020 with green at 1.
  [[nodiscard]] std::array<double, 3> colour_at(double x, double y, double t) const;

 private:
  int width_;
  int height_;
  std::vector<Cell> cells_;
};

/// Takes the light out of a picture. `out` gets the layout of `image`, with rows `out_stride` bytes
/// apart (0: as in `image`), and may be the picture's own pixels.
void apply(const Light& light, const ImageView& image, void* out, std::ptrdiff_t out_stride = 0);

struct LightColour {
  std::array<double, 3> rgb;  ///< Linear sRGB with green at 1.
  double kelvin;              ///< A picture that needs no correction has 6504 K and a tint of 10.
  double tint;                ///< Positive is green, on the scale of raw editors.
};

struct LightSummary {
  LightColour overall;
  double mixed;  ///< The mean angle between the local light and the overall one, in degrees.
};

/// The light as it falls on this picture.
LightSummary summarise(const Light& light, const ImageView& image);

/// What a grey card would look like at each place: upright, 8-bit sRGB, at most `side` pixels long.
Image draw(const Light& light, const ImageView& image, int side = 768);

}  // namespace evenlight
#pragma GCC visibility pop
