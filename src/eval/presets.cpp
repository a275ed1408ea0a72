// Rooms rendered at five white-balance presets, with the truth as a picture (Afifi, Brubaker and Brown).
#include "eval/data_set.h"
#include "eval/metrics.h"

namespace evenlight {
namespace {

constexpr const char* kDaylight = "_D_CS.jpg";
constexpr const char* kTruth = "_G_AS.jpg";

class Presets : public DataSet {
 public:
  explicit Presets(const std::filesystem::path& folder) : folder_(folder) {
    names_ = names_ending(folder, kDaylight);
  }

  [[nodiscard]] Scores score(int picture, const Estimator& estimator) const override {
    const Image image = open_colour(folder_ / (names_[picture] + kDaylight));
    const Image truth = open_colour(folder_ / (names_[picture] + kTruth), &image);
    estimator.correct(image, image.row(0));
    return compare_pictures(image, truth);
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace

std::unique_ptr<DataSet> open_presets(const std::filesystem::path& folder) {
  return names_ending(folder, kTruth).empty() ? nullptr : std::make_unique<Presets>(folder);
}

}  // namespace evenlight
