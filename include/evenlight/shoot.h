#pragma once

#include "evenlight/batch.h"
#include "evenlight/edit.h"
#include "evenlight/error.h"

namespace evenlight {

/// What became of one photo.
struct EVENLIGHT_EXPORT Result {
  enum class Status : std::uint8_t {
    kCorrected,
    kUnchanged,  ///< It needed no correction, and was copied or only converted.
    kSkipped,    ///< Its output was finished already.
    kPlanned,    ///< A dry run found it still to do.
    kFailed,
    kCancelled,  ///< The run stopped before its turn.
  };

  std::string input;
  std::string output;
  Status status = Status::kCancelled;
  std::optional<Error> error;  ///< If it failed.
  int group = 0;               ///< As in Match.
  std::optional<double> confidence;
  std::vector<std::string> dropped;  ///< As in Saved.

  /// "corrected", "unchanged" and so on.
  [[nodiscard]] const char* status_name() const;
  [[nodiscard]] bool is_doubtful() const { return confidence.value_or(1) < Light::kSureEnough; }
};

struct EVENLIGHT_EXPORT Progress {
  enum class Stage : std::uint8_t { kLooking, kMatching, kCorrecting };
  Stage stage;
  std::size_t done;
  std::size_t total;
  const Result* result = nullptr;  ///< While correcting: of the photo that was just done.

  /// "looking", "matching" or "correcting".
  [[nodiscard]] const char* stage_name() const;
};

struct RunOptions {
  /// Called from any thread, one call at a time. If it returns false or throws, the photos in hand are
  /// finished and no other is started. What it threw then reaches the caller.
  std::function<bool(const Progress&)> on_progress;
  std::optional<std::vector<std::size_t>> only;  ///< The photos to correct, if not all. All are matched.
  bool dry_run = false;
  int jobs = 0;  ///< The most photos in hand. With 0, one for each core, as memory allows.
};

/// Photos with their edits and groups, on their way to outputs. Threads may share one.
class EVENLIGHT_EXPORT Shoot {
 public:
  /// Throws Error if the settings make no sense.
  explicit Shoot(Plan plan, const Settings& settings = {});
  /// With the plan from `make_plan`.
  Shoot(const std::vector<std::filesystem::path>& inputs, const std::filesystem::path& output,
        const Settings& settings = {});
  Shoot(Shoot&& other) noexcept;
  Shoot& operator=(Shoot&& other) noexcept;
  ~Shoot();

  [[nodiscard]] Plan plan() const;
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Job job(std::size_t photo) const;
  /// Takes other photos, outputs or settings, and keeps what it knows of the photos that stay.
  void change(Plan plan, const Settings& settings);

  /// Throws Error if the photo's edit file is damaged.
  [[nodiscard]] Edit edit(std::size_t photo) const;
  /// Saves it beside the photo. If that fails, as on a locked card, it throws, and holds the edit in memory.
  void set_edit(std::size_t photo, const Edit& edit);

  /// Matches the photos that the options "match", "group" and "like" name, and returns each photo's group.
  /// Returns nothing if it was cancelled. It reads only the photos that are new or changed since last time.
  std::optional<std::vector<int>> match(const RunOptions& options = {});
  /// What corrects this photo, with its edit or one on trial, and its light from the last `match`.
  /// Throws Error if its edit is damaged, or the photo that it is to look like could not be read.
  [[nodiscard]] Corrector corrector(std::size_t photo, const std::optional<Edit>& trial = {}) const;

  /// Matches, corrects and saves. A photo that fails does not stop the others. An output that a shoot made
  /// from the same input with the same settings, and that is untouched since, is redone if an edit or a match
  /// has changed. No other file is replaced without `overwrite`.
  std::vector<Result> correct(const RunOptions& options = {});

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace evenlight
