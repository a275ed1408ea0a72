#include "options/recipe.h"

#include "image/checks.h"
#include "io/stamp.h"
#include "light/inside.h"
#include "options/table.h"

namespace evenlight {
namespace {

class Digest {
 public:
  template <typename... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  void add_one(ByteSpan bytes) { value_ = digest_of(bytes, value_); }
  void add_one(const std::string& text) { add_one(bytes_of(text)); }
  void add_one(const std::filesystem::path& file) { add_one(file.empty() ? 0 : digest_of(InputFile(file))); }
  void add_one(const Spot& spot) { add(spot.x, spot.y, spot.relative, spot.reach); }
  void add_one(const Stroke& stroke) { add(stroke.effect, stroke.radius, stroke.points); }
  void add_one(const Exposure& exposure) { add(exposure.key, exposure.need); }
  void add_one(const LightFile& file) { add(ByteSpan(file.bytes()), Light::Impl::of(file.light).exposure); }

  template <typename T>
  void add_one(const std::vector<T>& values) {
    add_one(values.size());
    for (const T& value : values) add_one(value);
  }

  void add_one(const Image& mask) {
    check_view(mask);
    add(mask.width, mask.channels, mask.sample, mask.orientation);
    for (int y = 0; y < mask.height; ++y) add_one(ByteSpan(mask.at(0, y), mask.row_bytes()));
  }

  template <typename T>
  void add_one(const std::optional<T>& value) {
    add_one(value.has_value());
    if (value) add_one(*value);
  }

  template <typename T>
    requires std::is_scalar_v<T>
  void add_one(T number) {
    add_one(ByteSpan(reinterpret_cast<const std::uint8_t*>(&number), sizeof number));
  }

  std::uint64_t value_ = 0;
};

}  // namespace

std::string recipe_of(const Settings& settings) {
  Digest digest;
  digest.add(settings.save.recipe);
  for (const auto& [place, info] : option_table()) {
    // A Shoot turns its own options into each photo's light and controls.
    if (info.name == "overwrite" || info.group == OptionInfo::Group::kShoot) continue;
    std::visit([&](auto member) { digest.add(value_at(settings, member)); }, place);
  }
  return std::to_string(digest.value());
}

}  // namespace evenlight
