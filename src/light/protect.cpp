#include "light/protect.h"

#include "image/checks.h"
#include "light/cells.h"
#include "light/tile_cells.h"

namespace evenlight {
namespace {

constexpr int kMaskCells = 1024;  // along the longer side

}  // namespace

Protection protection_of(ImageView mask, const Scene& scene) {
  check_view(mask);
  const ImageView& image = scene.image();
  const auto whole = [](const ImageView& view) {
    return upright_rect({0, 0, view.width, view.height}, view.width, view.height, view.orientation);
  };
  const double across = 1. * whole(mask).width / whole(image).width;
  const double down = 1. * whole(mask).height / whole(image).height;
  if (std::abs(across / down - 1) > 0.02 + 1. / std::min(mask.width, mask.height))
    invalid("the mask does not have the picture's shape");

  const Rect content = upright_rect(scene.frame().content, image.width, image.height, image.orientation);
  const Rect part = scaled(content, across, down);
  const double scale = std::min(1., 1. * kMaskCells / std::max(content.width, content.height));
  mask.space = ColourSpace::linear_srgb();  // mid-grey protects by half
  const Rect cells = scaled(content, scale, scale);
  const Thumbnail small = make_thumbnail(mask, stored_rect(part, mask.width, mask.height, mask.orientation),
                                         cells.width, cells.height);
  const bool by_alpha = std::any_of(small.values.begin(), small.values.end(),
                                    [](const Average& cell) { return cell.coverage < 0.999; });

  // Where cells are larger than pixels the mask grows by one, so that no correction leaks into it.
  const int growth = scale < 1 ? 1 : 0;
  Protection shares(small.width, small.height);
  parallel_for(small.height, [&](int y) {
    for (int x = 0; x < small.width; ++x) {
      for (int j = std::max(0, y - growth); j <= std::min(small.height - 1, y + growth); ++j) {
        for (int i = std::max(0, x - growth); i <= std::min(small.width - 1, x + growth); ++i) {
          shares(x, y)[0] = std::max(
              shares(x, y)[0],
              static_cast<float>(std::min(by_alpha ? small(i, j).coverage : small(i, j).colour[1], 1.)));
        }
      }
    }
  });
  return shares;
}

Light with_mask(const Light& light, const Protection& shares, const Scene& scene) {
  const Light::Cell as_shot = cell_of(scene.image().as_shot);
  return light_from(cells_from(shares.width, shares.height, [&](double x, double y) {
    return mix(light.at(x, y), as_shot,
               shares(static_cast<int>(x * shares.width), static_cast<int>(y * shares.height))[0]);
  }));
}

TileWork sparing(const Protection& shares, const Scene& scene, const TileWork& work) {
  return [stored = as_stored(shares, scene.image().orientation), &scene, work](const Rect& tile) {
    return [work = work(tile),
            cells = std::make_shared<TileCells<1>>(stored, scene.frame().content, tile)](Span& span) {
      const auto before = span.rgb;
      work(span);
      const float down = cells->move_to(span.y);
      const CellRows<1>& rows = cells->rows();
      for (int c = 0; c < 3; ++c) {
        for (int x = 0; x < span.count; ++x)
          span.rgb[c][x] += (before[c][x] - span.rgb[c][x]) * (rows.upper[0][x] + down * rows.to_lower[0][x]);
      }
    };
  };
}

}  // namespace evenlight
