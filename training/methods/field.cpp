#include "methods/field.h"

#include "evenlight/light.h"
#include "methods/errors.h"
#include "methods/harm.h"
#include "networks/field_net.h"
#include "samples/lights.h"

namespace evenlight::training {
namespace {

constexpr double kStrongCast = 8;  // degrees
constexpr double kClearCast = 4;

Tensor with_field(const Tensor& pictures, const Tensor& field) {
  return apply_field(field.clamp(-4, 4), exposure_of(pictures), pictures);
}

/// Whether the result is left with a clear cast. The floor keeps the noise of black pixels out of it.
Tensor is_off(const Tensor& result, const Tensor& truth) {
  return angular_error(codes_of_wide(result) + .05, codes_of_wide(truth) + .05) > kClearCast;
}

/// What applying the field gains over leaving the picture alone.
Tensor stakes(const Batch& batch, const Tensor& error) {
  const Tensor gain = colour_error(batch.picture, batch.truth) - error;
  const Tensor is_raw = batch.is_raw.flatten();
  // Raw data has no balance of its own to spare. Sunsets have a fixed price, since a network soon learns to
  // spare those that it is trained on, which says little about the next.
  return torch::where(batch.kind.flatten() == kSunset, torch::where(is_raw, -6, -20),
                      torch::where(is_raw, gain.clamp_min(1), gain));
}

/// Teaches `helps`, where each choice counts by its stakes, and `right`.
Tensor judgement_loss(const FieldEstimate& estimate, const Batch& batch, const Tensor& error) {
  const auto half = [](const Tensor& pictures) { return pictures.slice(2, 0, {}, 2).slice(3, 0, {}, 2); };
  const Tensor off =
      is_off(with_field(half(batch.picture), estimate.safe_field().detach()), half(batch.truth));
  const Tensor gain = stakes(batch, error.detach());
  return .04 * gain.abs() * torch::softplus(-gain.sign() * estimate.helps) +
         .15 * torch::softplus(torch::where(off, estimate.right, -estimate.right));
}

class FieldMethod : public Method {
 public:
  [[nodiscard]] Recipe recipe() const override {
    return {.side = kFieldSide, .mix = {.24, .42, .34, .15}, .smallest_crop = .6, .smallest_room_crop = .65};
  }
  Network& network() override { return *net_; }
  [[nodiscard]] std::vector<std::string> later_layers() const override {
    return {"judge.", "verdict.", "meaning."};
  }

  Tensor loss(const Batch& batch) override {
    const FieldEstimate estimate = net_->forward(features(batch.picture, batch.is_raw));
    const Tensor error = colour_error(with_field(batch.picture, estimate.field), batch.truth);
    // Knowing what things are tells a beige wall from a warm lamp. Samples without a meaning add nothing.
    const Tensor likeness =
        torch::cosine_similarity(meaning_->forward(estimate.summary).to(torch::kFloat), batch.meaning);
    return (error + judgement_loss(estimate, batch, error) + .6 * batch.meaning.any(1) * (1 - likeness))
        .mean();
  }

  Scores scores(const Batch& batch) override {
    const FieldEstimate estimate = net_->forward(features(batch.picture, batch.is_raw));
    const Tensor result = with_field(batch.picture, estimate.safe_field());
    const Tensor doubtful = estimate.right.sigmoid() < Light::kSureEnough;
    const Tensor off = is_off(result, batch.truth).to(torch::kFloat);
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
            {"angle_in_full", angular_error(codes_of_wide(with_field(batch.picture, estimate.field)), truth)},
            {"raw", only(linear, error)},
            {"spotlit_warm", spotlit(.2, -.3)},
            {"spotlit_green", spotlit(-.15, -.3)},
            {"cast_left", only(as_shot > kStrongCast, cast_left(batch.picture, result, batch.truth))},
            {"doubtful", doubtful.to(torch::kFloat)},
            {"off_if_doubtful", only(doubtful, off)},
            {"off_if_not", only(~doubtful, off)},
            {"off_expected", (-estimate.right).sigmoid()},
            {"again", only(~batch.is_raw, mean_delta_e(correct(result.clamp(0, 1), finished), result))},
            {"on_truth", only(~batch.is_raw, mean_delta_e(correct(batch.truth, finished), batch.truth))}};
  }

  Figures harm(const Pack& pack) override {
    return harm_to_photos(pack, kFieldSide, [&](const Tensor& photos) {
      return correct(photos, torch::zeros({photos.size(0)}));
    });
  }

 private:
  Tensor correct(const Tensor& pictures, const Tensor& is_raw) {
    return with_field(pictures, net_->forward(features(pictures, is_raw)).safe_field());
  }

  std::shared_ptr<FieldNet> net_ = add<FieldNet>(*this, "net");
  std::shared_ptr<Linear> meaning_ = add<Linear>(*this, "meaning", FieldNet::kSummarySize, kMeaningSize);
};

}  // namespace

std::shared_ptr<Method> field_method() { return std::make_shared<FieldMethod>(); }

}  // namespace evenlight::training
