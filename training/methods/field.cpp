#include "methods/field.h"

#include "methods/errors.h"
#include "networks/field_net.h"
#include "samples/lights.h"

namespace evenlight::training {
namespace {

constexpr double kStrongCast = 8;  // degrees

class FieldMethod : public Method {
 public:
  [[nodiscard]] Recipe recipe() const override { return {.side = kFieldSide}; }
  Network& network() override { return *net_; }

  Tensor loss(const Batch& batch) override {
    return colour_error(correct(batch.picture, batch.is_raw), batch.truth).mean();
  }

  Scores scores(const Batch& batch) override {
    const Tensor result = correct(batch.picture, batch.is_raw);
    const Tensor truth = codes_of_wide(batch.truth);
    const Tensor error = angular_error(codes_of_wide(result), truth);
    const Tensor as_shot = angular_error(codes_of_wide(batch.picture), truth);
    const auto only = [](const Tensor& applies, const Tensor& values) {
      return torch::where(applies.flatten(), values, NAN);
    };
    const Tensor finished = torch::zeros_like(batch.is_raw);
    // Measured scenes with no tone curve, passed as finished pictures: spotlit, and under one fixed cast.
    const Tensor linear = batch.is_raw & (batch.source == kMeasured);
    const Dice dice{error.size(0), error.device()};
    const Tensor subject = batch.truth * spotlight(dice, kFieldSide, dice.constant(.7)) * .6;
    const auto spotlit = [&](double red, double blue) {
      const Tensor cast = colour_of(torch::cat({dice.constant(red), dice.constant(blue)}, 1));
      return only(linear, angular_error(correct(subject * cast, finished), subject));
    };
    return {{"angle", error},
            {"angle_as_shot", as_shot},
            {"raw", only(linear, error)},
            {"spotlit_warm", spotlit(.2, -.3)},
            {"spotlit_green", spotlit(-.15, -.3)},
            {"cast_left", only(as_shot > kStrongCast, cast_left(batch.picture, result, batch.truth))},
            {"again", only(~batch.is_raw, mean_delta_e(correct(result.clamp(0, 1), finished), result))},
            {"on_truth", only(~batch.is_raw, mean_delta_e(correct(batch.truth, finished), batch.truth))}};
  }

  /// Indoor photos are left out, since many need correcting.
  Figures harm(const Pack& pack) override {
    const Tensor fine = pack.outdoors > 0;
    if (!fine.any().item<bool>()) return {};
    std::vector<Tensor> parts;
    for (const Tensor& part : pack.photos.index({fine}).split(32)) {
      const Tensor photos = resample(wide_of_bytes(part), kFieldSide);
      parts.push_back(mean_delta_e(correct(photos, torch::zeros({photos.size(0)})), photos));
    }
    const Tensor changes = torch::cat(parts);
    Figures figures{{"harm_median", changes.median().item<double>()},
                    {"harm_90th", changes.quantile(.9).item<double>()}};
    const Tensor sunsets = changes.index({pack.repeats.index({fine}) == kSunsetRepeats});
    if (sunsets.numel() > 0) figures.emplace_back("harm_worst_sunset", sunsets.max().item<double>());
    return figures;
  }

 private:
  Tensor correct(const Tensor& pictures, const Tensor& is_raw) {
    const Tensor field = net_->forward(features(pictures, is_raw));
    return apply_field(field.clamp(-4, 4), exposure_of(pictures), pictures);
  }

  std::shared_ptr<FieldNet> net_ = add<FieldNet>(*this, "net");
};

}  // namespace

std::shared_ptr<Method> field_method() { return std::make_shared<FieldMethod>(); }

}  // namespace evenlight::training
