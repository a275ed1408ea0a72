#include "light/neutral.h"

#include "core/maths.h"

namespace evenlight {
namespace {

constexpr double kPatchRadius = 0.0075;  // of the longer side

[[noreturn]] void refuse(double x, double y, const char* why) {
  invalid("the neutral spot at " + std::to_string(std::lround(x)) + "," + std::to_string(std::lround(y)) +
          " is " + why);
}

Vec3 colour_at(const Scene& scene, const Spot& spot) {
  const ImageView& image = scene.image();
  const Rect whole =
      upright_rect({0, 0, image.width, image.height}, image.width, image.height, image.orientation);
  const double x = spot.relative ? std::min(spot.x * whole.width, whole.width - 1.) : spot.x;
  const double y = spot.relative ? std::min(spot.y * whole.height, whole.height - 1.) : spot.y;
  if (x >= whole.width || y >= whole.height) refuse(x, y, "outside the picture");

  const auto [column, row] =
      stored_place(static_cast<int>(x), static_cast<int>(y), image.width, image.height, image.orientation);
  const int radius = std::max(2, static_cast<int>(kPatchRadius * std::max(image.width, image.height)));
  const int left = std::max(0, column - radius);
  const int top = std::max(0, row - radius);
  const Rect part{left, top, std::min(image.width, column + radius + 1) - left,
                  std::min(image.height, row + radius + 1) - top};
  const Vec3 colour = make_thumbnail(image, part, 1, 1, scene.white())(0, 0).colour;
  if (luminance(colour) < 5e-4) refuse(x, y, "black or transparent, so it shows no light");
  if (std::ranges::min(colour) > 0.98) refuse(x, y, "blown, so it shows no light");
  return colour;
}

// A pixel's colour in multiples of the cast, along it and at a right angle to it. Its fit is 1 for a grey
// surface under any mix of the spot's light and white, and 0 for other paint.
struct Likeness {
  Grid<float> share, aside, same_hue, fit;

  Likeness(const Guide& guide, const Gains& cast) {
    const auto [red, blue] = guide.chroma();
    const double size = std::hypot(cast[0], cast[1]);
    const Grid<float> r = blurred(red, 0.7);
    const Grid<float> b = blurred(blue, 0.7);
    share = mapped([&](float x, float y) { return (x * cast[0] + y * cast[1]) / (size * size); }, r, b);
    aside = mapped([&](float x, float y) { return (y * cast[0] - x * cast[1]) / (size * size); }, r, b);
    same_hue = mapped(
        [&](float along, float across) {
          return smoothstep(std::abs(across) / (0.04 / size + 0.15 * std::max(along, 0.5F)), 2, 0.8);
        },
        share, aside);
    fit = mapped([](float hue, float along) { return hue * smoothstep(along, 2.1, 1.5); }, same_hue, share);
  }
};

// The pixels that can be reached from the seed over no edge, and without leaving the cast.
std::vector<int> surface_at(const Guide& guide, int seed, const Likeness& likeness, const Grid<float>& tolls,
                            double size) {
  constexpr float kShading = 0.06F;  // a smaller step from pixel to pixel is no edge
  constexpr float kEdgeCost = 10;
  // The shares of a faint cast are mostly noise, so their steps count for less.
  const auto of_share = static_cast<float>(std::min(4 * size, 0.6));
  const Grid<float> costs = guide.costs_from({seed}, 1, [&](int from, int to, float distance) {
    const float edge = std::abs(guide.brightness.values[to] - guide.brightness.values[from]) +
                       of_share * std::abs(likeness.share.values[to] - likeness.share.values[from]);
    return distance * tolls.values[to] + kEdgeCost * std::max(edge - kShading * distance, 0.F);
  });
  std::vector<int> pixels;
  for (int i = 0; i < std::ssize(costs.values); ++i) {
    if (costs.values[i] < 0.6F) pixels.push_back(i);
  }
  return pixels;
}

// 1 as far as the spot acts: within its reach, or else on its surface and on what stands near that.
Grid<float> reach_of(const Guide& guide, const Spot& spot, const Likeness& likeness, double size) {
  constexpr double kNear = 0.3;  // of the longer side: about a room that is seen through a doorway
  const auto [x, y] = guide.place_of(spot);
  const int seed = guide.index_at(x, y);
  // Neutral or coloured things of about a fiftieth of the picture's width stop it, such as a door's frame.
  const float barrier = spot.reach > 0 ? 0 : 50 / static_cast<float>(guide.length());
  const double least = std::min(0.3, size);  // a faint cast is close to the noise
  const Grid<float> tolls = mapped(
      [&](float share, float fit) { return barrier * (1 - fit * smoothstep(share, least, least + 0.25)); },
      likeness.share, likeness.fit);
  const std::vector<int> seeds =
      spot.reach > 0 ? std::vector{seed} : surface_at(guide, seed, likeness, tolls, size);
  // A cast that lies on a large part of the picture is that of the whole room, and of every colour in it.
  const double area = static_cast<double>(seeds.size()) / (guide.width() * guide.height());
  const auto whole = static_cast<float>(smoothstep(area, 0.2, 0.45));
  const double nearby = std::lerp(kNear, 2, whole);
  const auto pixels = static_cast<float>(guide.length() * (spot.reach > 0 ? spot.reach : nearby));
  const Grid<float> costs = guide.costs_from(seeds, 1, [&](int /*from*/, int to, float distance) {
    return distance * (1 / pixels + (1 - whole) * tolls.values[to]);
  });
  return mapped([](float cost) { return smoothstep(cost, 1, 0.6); }, costs);
}

// Spreads values over the places that have no weight, from nearby if it can.
Grid<float> filled(const Grid<float>& values, const Grid<float>& weights) {
  const auto spread = [](const Grid<float>& grid) {
    const Grid<float> near = blurred(grid, 3);
    const Grid<float> far =
        resized(blurred(resized(near, grid.width / 4 + 1, grid.height / 4 + 1), 3), grid.width, grid.height);
    return mapped([](float own, float a, float b) { return own + 0.1F * a + 0.01F * b; }, grid, near, far);
  };
  return mapped([](float sum, float weight) { return sum / (weight + 3e-4F); },
                spread(mapped(std::multiplies(), values, weights)), spread(weights));
}

}  // namespace

Gains missing_at(const Guide& guide, const Spot& spot) {
  const Vec3 colour = colour_at(guide.scene(), spot);
  const auto [x, y] = guide.place_of(spot);
  const Gains wanted = gains_at(cell_of(colour), 0);
  const Gains reached = gains_at(guide.cells.values[guide.index_at(x, y)], guide.scene().brightness(colour));
  return {wanted[0] - reached[0], wanted[1] - reached[1]};
}

void make_neutral(Guide& guide, const Spot& spot) {
  const Gains missing = missing_at(guide, spot);
  const double size = std::hypot(missing[0], missing[1]);
  if (size < 1e-3) return;
  const Likeness likeness(guide, {-missing[0], -missing[1]});
  const Grid<float> reach = reach_of(guide, spot, likeness, size);
  const Grid<float> own = mapped(
      [](float share, float within) { return std::clamp(share, 0.F, 1.4F) * within; }, likeness.share, reach);
  Grid<float> shares = filled(own, mapped(std::multiplies(), likeness.fit, guide.trust));
  if (spot.reach > 0)
    shares = mapped([](float share, float within) { return std::min(share, 2 * within); }, shares, reach);
  // A lamp's light changes its hue as it bounces, and what the spot's own hue leaves of it looks green or
  // pink.
  const Grid<float> asides =
      mapped([](float aside, float share) { return aside * std::min(share, 1.F); },
             filled(likeness.aside, mapped(std::multiplies(), likeness.same_hue, guide.trust)), shares);
  // The spot itself must come out grey, though it be a small thing among others.
  const auto [x, y] = guide.place_of(spot);
  const int index = guide.index_at(x, y);
  const auto at_spot = [&](const Grid<float>& map) {
    return guide.following_edges(map).at(index, guide.brightness.values[index]);
  };
  const double scale = 1 / std::max(at_spot(shares), 0.5);
  const double astray = at_spot(asides);
  const Gains turned{-missing[1], missing[0]};
  const auto gains = [&](int c) {
    return mapped(
        [&](float share, float aside) {
          const double along = std::min(share * scale, 1.4);
          return along * missing[c] + (aside - along * astray) * turned[c];
        },
        shares, asides);
  };
  guide.add(gains(0), gains(1));
}

}  // namespace evenlight
