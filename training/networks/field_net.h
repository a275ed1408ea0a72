// The field method: a thumbnail in, a small grid of colour gains out. Pictures are linear Rec. 2020.
#pragma once

#include "networks/layers.h"

namespace evenlight::training {

constexpr std::int64_t kFieldSide = 64;
constexpr std::int64_t kFeatures = 8;

/// The factor that brings the mean luminance to middle grey.
Tensor exposure_of(const Tensor& thumbnail);

/// Rises to 1 where every channel is at the clipping point.
Tensor blown(const Tensor& rgb);

/// `is_raw` is 0 or 1 for each picture.
Tensor features(const Tensor& thumbnail, const Tensor& is_raw);

/// Corrects a picture of any size. Each pixel keeps its luminance.
Tensor apply_field(const Tensor& field, const Tensor& exposure, const Tensor& rgb);

struct FieldEstimate {
  Tensor field;    ///< Six planes at half size: the log gains of red and blue, times 1, t and t².
  Tensor helps;    ///< The log odds that the field does more good than harm.
  Tensor right;    ///< The log odds that the result has no clear cast.
  Tensor summary;  ///< Of the whole picture, from which those two are judged.

  /// The field, weakened as far as it is in doubt.
  [[nodiscard]] Tensor safe_field() const;
};

class FieldNet : public Network {
 public:
  static constexpr std::int64_t kSummarySize = 448;

  FieldNet();

  FieldEstimate forward(const Tensor& input);

 private:
  void migrate(TensorFile& file) const override;

  struct Down {
    std::shared_ptr<Conv> shrink, first, second;
  };
  struct Up {
    std::shared_ptr<PlainConv> narrow;
    std::shared_ptr<Linear> context;
    std::shared_ptr<Conv> mix;
  };

  std::shared_ptr<Conv> stem_;
  std::vector<Down> down_;
  std::vector<Up> up_;
  std::shared_ptr<Linear> context_, overall_, judge_, verdict_;
  std::shared_ptr<PlainConv> local_;
};

}  // namespace evenlight::training
