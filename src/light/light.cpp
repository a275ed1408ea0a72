#include "evenlight/light.h"

#include <algorithm>
#include <cmath>

#include "core/bytes.h"
#include "image/grid.h"
#include "light/gains.h"

namespace evenlight {

Light::Light(int width, int height, std::vector<Cell> cells, std::shared_ptr<const Renderer> renderer)
    : width_(width), height_(height), cells_(std::move(cells)), renderer_(std::move(renderer)) {
  if (width < 1 || height < 1 || cells_.size() != static_cast<std::size_t>(width) * height) {
    invalid("the light's size does not match its number of cells");
  }
  for (Cell& cell : cells_) {
    for (float& value : cell) {
      if (!std::isfinite(value)) invalid("the light has a gain that is not finite");
      value = std::clamp(value, -kLargestLogGain, kLargestLogGain);
    }
  }
}

Light Light::uniform(const Vec3& colour) { return {1, 1, {cell_of(colour)}}; }

bool Light::is_white() const {
  return !renderer_ &&
         std::all_of(cells_.begin(), cells_.end(), [](const Cell& cell) { return cell == Cell{}; });
}

void Light::set_confidence(std::optional<double> confidence) {
  if (confidence && !(*confidence >= 0 && *confidence <= 1)) invalid("a confidence runs from 0 to 1");
  confidence_ = confidence;
}

Light::Cell Light::at(double x, double y) const {
  if (std::isnan(x) || std::isnan(y)) invalid("the place is not a number");
  const Between across(x, width_);
  const Between down(y, height_);
  const auto along = [&](int row) {
    return mix(cells_[row * width_ + across.first], cells_[row * width_ + across.second], across.share);
  };
  return mix(along(down.first), along(down.second), down.share);
}

Vec3 Light::colour_at(double x, double y, double t) const { return colour_of(at(x, y), t); }

}  // namespace evenlight
