#include "shoot/export.h"

#include "io/metadata/sidecar.h"
#include "io/photo.h"
#include "io/save.h"
#include "shoot/earlier.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;
using Status = Result::Status;

void check_system(const std::string& path, const std::error_code& error) {
  if (error) throw Error(Error::Code::kIo, path + ": " + error.message());
}

[[noreturn]] void refuse(const Job& job) {
  throw Error(Error::Code::kExists, job.output + ": already exists; --overwrite replaces it");
}

// What is at an output's place.
struct Found {
  enum class Kind : std::uint8_t { kNothing, kCopy, kFinished, kOutdated, kForeign };
  Kind kind;
  std::optional<double> confidence;
};

Found by_its_stamp(const fs::path& output, const Stamp& wanted) {
  using enum Found::Kind;
  const std::optional<Stamp> stamp = stamp_of(InputFile(output));
  if (!stamp || stamp->source != wanted.source || stamp->request != wanted.request) return {kForeign};
  return {stamp->context == wanted.context ? kFinished : kOutdated, stamp->confidence};
}

Found look_at(const Job& job, const Export& how, const std::optional<Stamp>& wanted) {
  using enum Found::Kind;
  std::error_code missing;
  if (job.output == "-" || !fs::is_regular_file(job.output, missing)) return {kNothing};
  if (!wanted || fs::is_empty(job.output, missing)) return {kForeign};
  return naming(job.output, [&]() -> Found {
    if (is_copy(job.output, InputFile(job.input))) return {kCopy};
    return how.in_batch ? by_its_stamp(job.output, *wanted) : Found{kForeign};
  });
}

}  // namespace

bool is_made_from(const fs::path& output, const fs::path& input, const std::string& recipe) {
  std::error_code missing;
  if (!is_regular_file(output, missing) || !is_regular_file(input, missing)) return false;
  try {
    const Stamp wanted = stamp_for(InputFile(input), described_by_sidecars(input), recipe, recipe);
    return by_its_stamp(output, wanted).kind == Found::Kind::kFinished;
  } catch (const Error&) {
    return false;
  }
}

Result export_photo(const Corrector& corrector, const Job& job, const Export& how) {
  using enum Found::Kind;
  if (!job.problem.empty()) throw Error(Error::Code::kIo, job.problem);
  SaveOptions save = corrector.settings().save;
  std::error_code error;
  const bool is_file = job.input != "-" && fs::is_regular_file(job.input, error);
  check_system(job.input, error);
  const Bytes sidecars =
      naming(job.input, [&] { return is_file ? described_by_sidecars(job.input) : Bytes(); });
  const auto stamp_for_input = [&](const InputFile& input) {
    return stamp_for(input, sidecars, how.request, save.recipe);
  };
  std::optional<Stamp> stamp;
  if (is_file) stamp = naming(job.input, [&] { return stamp_for_input(InputFile(job.input)); });

  const Found found = save.overwrite ? Found{kNothing} : look_at(job, how, stamp);
  if (found.kind == kForeign) refuse(job);
  if (found.kind == kFinished) return {.status = Status::kSkipped, .confidence = found.confidence};
  if (how.dry_run && found.kind != kCopy) return {.status = Status::kPlanned};

  Photo photo = Photo::open(job.input, save.side_to_read());
  const Light light = corrector.correct(photo);
  Document& document = Photo::Impl::of(photo);
  document.sidecars = sidecars;
  Result result{.confidence = light.confidence()};
  // A copy has no stamp, so only a new estimate tells whether it is still right.
  if (found.kind == kCopy) {
    result.status = is_to_be_copied(document, output_format(document, save, job.output), save)
                        ? Status::kSkipped
                        : Status::kPlanned;
    if (result.status == Status::kPlanned && !(how.in_batch && is_own_copy(job.output))) refuse(job);
    if (result.status == Status::kSkipped || how.dry_run) return result;
  }

  const fs::path folder = fs::path(job.output).parent_path();
  if (how.in_batch && !folder.empty()) fs::create_directories(folder, error);
  check_system(job.output, error);
  document.stamp = stamp ? *stamp : stamp_for_input(*document.source);
  document.stamp->confidence = light.confidence();
  save.overwrite |= found.kind != kNothing;
  try {
    Saved saved = photo.save(job.output, save);
    if (saved.copied && how.in_batch) mark_copy(job.output);
    result.dropped = std::move(saved.dropped);
  } catch (const Error& refusal) {
    // Another batch into the same folder may have been quicker.
    if (refusal.code() != Error::Code::kExists || look_at(job, how, stamp).kind != kFinished) throw;
    result.status = Status::kSkipped;
    return result;
  }
  if (how.on_saved) how.on_saved(light);
  result.status = document.changed ? Status::kCorrected : Status::kUnchanged;
  return result;
}

bool run_job(const Corrector& corrector, const Job& job, const JobOptions& options) {
  const Export how{corrector.settings().save.recipe, options.in_batch, options.dry_run, options.on_saved};
  if (!options.matched) return export_photo(corrector, job, how).status != Status::kSkipped;
  Settings settings = corrector.settings();
  settings.controls = controls_after_match(settings.controls);
  settings.light = LightFile{*options.matched, format_of_file(job.input) == Format::kRaw &&
                                                   Photo::open(job.input, 1).overview().is_raw};
  return export_photo(Corrector(settings, corrector.estimator()), job, how).status != Status::kSkipped;
}

}  // namespace evenlight
