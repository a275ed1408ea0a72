#include "methods/classic/classic.h"

namespace evenlight {
namespace {

class GreyWorld : public Method {
 public:
  [[nodiscard]] Light estimate(const Scene& scene) const override {
    Vec3 sum{};
    for (const auto& [colour, coverage] : scene.thumbnail().values) sum = sum + colour * coverage;
    return Light::uniform(sum);
  }
};

}  // namespace

std::shared_ptr<const Method> make_grey_world(const MethodOptions& /*options*/, ByteSpan /*weights*/) {
  return std::make_shared<GreyWorld>();
}

}  // namespace evenlight
