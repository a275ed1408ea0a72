#include "methods/field.h"

#include "methods/errors.h"
#include "networks/field_net.h"

namespace evenlight::training {
namespace {

class FieldMethod : public Method {
 public:
  [[nodiscard]] Recipe recipe() const override { return {.side = kFieldSide}; }
  Network& network() override { return *net_; }

  Tensor loss(const Batch& batch) override { return colour_error(correct(batch), batch.truth).mean(); }

  Scores scores(const Batch& batch) override {
    const Tensor result = correct(batch);
    const Tensor truth = codes_of_wide(batch.truth);
    return {{"angle", angular_error(codes_of_wide(result), truth)},
            {"loss", colour_error(result, batch.truth)},
            {"angle_as_shot", angular_error(codes_of_wide(batch.picture), truth)}};
  }

 private:
  Tensor correct(const Batch& batch) {
    const Tensor field = net_->forward(features(batch.picture, batch.is_raw));
    return apply_field(field.clamp(-4, 4), exposure_of(batch.picture), batch.picture);
  }

  std::shared_ptr<FieldNet> net_ = add<FieldNet>(*this, "net");
};

}  // namespace

std::shared_ptr<Method> field_method() { return std::make_shared<FieldMethod>(); }

}  // namespace evenlight::training
