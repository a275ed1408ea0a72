#pragma once

#include <set>
#include <string_view>

#include "evenlight/controls.h"
#include "evenlight/light_file.h"
#include "evenlight/photo.h"

namespace evenlight {

/// All that decides how a picture is corrected and saved.
struct EVENLIGHT_EXPORT Settings {
  MethodOptions method;
  std::optional<LightFile> light;  ///< To use in place of an estimate.
  Controls controls;
  SaveOptions save;

  // Only a Shoot heeds these.
  bool match = false;           ///< Give photos of one place one look.
  std::filesystem::path like;   ///< A photo whose look the others get.
  std::string group;            ///< Photos that share this name are matched with each other, and no others.
  bool edits = true;            ///< Use the edit files beside the photos.
  std::set<std::string> given;  ///< The options that outrank an edit. `set` adds to them.

  /// Sets an option of the command line by its name, as in set("keep-warmth", "0.3"). A flag takes
  /// "true" or "false", and "neutral" and "brush" add one each time. Throws Error, and then changes nothing.
  void set(std::string_view name, std::string_view value);
  [[nodiscard]] bool is_matched() const { return match || !like.empty() || !group.empty(); }
};

/// Settings with their method loaded. Threads may share one.
class EVENLIGHT_EXPORT Corrector {
 public:
  explicit Corrector(const Settings& settings = {});
  /// With the method of these settings loaded already.
  Corrector(const Settings& settings, Estimator estimator);

  /// The picture's light, with the controls applied.
  [[nodiscard]] Light estimate(const ImageView& image) const;
  /// The light that `correct` would take out of the photo's `overview`.
  [[nodiscard]] Light estimate(const Photo& photo) const;
  /// Takes that light out, as `apply` does, and returns it.
  Light correct(const ImageView& image, void* out, std::ptrdiff_t out_stride = 0) const;
  Light correct(Photo& photo) const;

  /// With `save.recipe` filled in, so that a file saved with them is known to be finished.
  [[nodiscard]] const Settings& settings() const { return settings_; }

  [[nodiscard]] const Estimator& estimator() const { return estimator_; }

 private:
  Settings settings_;
  Estimator estimator_;
};

}  // namespace evenlight
