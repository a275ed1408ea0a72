#include "methods/classic/classic.h"

namespace evenlight {
namespace {

class None : public Method {
 public:
  [[nodiscard]] Light estimate(const Scene& scene) const override {
    return Light::uniform(scene.image().as_shot);
  }
};

}  // namespace

std::shared_ptr<const Method> make_none(const MethodOptions& /*options*/) { return std::make_shared<None>(); }

}  // namespace evenlight
