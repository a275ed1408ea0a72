#include <algorithm>
#include <set>

#include "core/bytes.h"
#include "core/system/system.h"
#include "core/text.h"
#include "shoot/earlier.h"
#include "shoot/names.h"

namespace evenlight {
namespace {

bool is_folder(const fs::path& path) {
  std::error_code unknown;
  return path != "-" && fs::is_directory(path, unknown);
}

bool is_hidden(const fs::path& path) {
  static const std::set<std::string> kOfSystems{"@eadir",      "$recycle.bin", "__macosx",
                                                "desktop.ini", "lost+found",   "system volume information",
                                                "thumbs.db"};
  const std::string name = lower_case(path.filename());
  return name.starts_with('.') || kOfSystems.contains(name);
}

bool is_sidecar(const fs::path& path) {
  static const std::set<std::string> kExtensions{".aae",       ".acr",  ".arp",   ".cos", ".dop",
                                                 ".evenlight", ".json", ".light", ".on1", ".pp3",
                                                 ".thm",       ".wav",  ".xmp"};
  return kExtensions.contains(lower_case(path.extension()));
}

// A picture that cannot be read counts too, so that it is named and not silently left out.
bool is_picture(const fs::directory_entry& file) {
  static const std::set<std::string> kUnread{".bmp", ".exr", ".gif", ".gpr", ".jp2", ".jxl", ".psd", ".x3f"};
  std::error_code unknown;
  return !file.is_other(unknown) &&
         (format_of_name(file) || kUnread.contains(lower_case(file.path().extension())) ||
          format_of_file(file));
}

struct Planner {
  std::optional<Format> format;
  fs::path fence;                // if not empty, links must lead to places below it
  std::set<std::string> closed;  // the output folder, and the folders that are being read
  Plan plan{.to_folder = true};

  [[nodiscard]] bool leads_out(const fs::directory_entry& entry) const {
    if (fence.empty() || !entry.is_symlink()) return false;
    std::error_code broken;
    const fs::path target = fs::canonical(entry, broken);
    return std::ranges::mismatch(fence, target).in1 != fence.end();
  }

  void add_file(const fs::path& file, const fs::path& to) {
    plan.jobs.push_back({file, to / output_name(file, format)});
  }

  void add_folder(const fs::path& folder, const fs::path& to) {
    const std::string identity = identity_of(folder);
    if (!closed.insert(identity).second) return;
    std::vector<std::string> names;
    try {
      for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (is_hidden(entry) || leads_out(entry)) continue;
        if (is_folder(entry) || (!is_sidecar(entry) && is_picture(entry))) {
          names.push_back(entry.path().filename());
        } else if (!is_sidecar(entry)) {
          ++plan.passed_over;
        }
      }
    } catch (const fs::filesystem_error& error) {
      plan.jobs.push_back({.input = folder, .problem = folder.string() + ": " + error.code().message()});
    }
    std::ranges::sort(names);
    for (const std::string& name : names)
      is_folder(folder / name) ? add_folder(folder / name, to / name) : add_file(folder / name, to);
    closed.erase(identity);
  }
};

void protect_inputs(std::vector<Job>& jobs, const SaveOptions& save) {
  std::set<std::string> inputs;
  for (const fs::path& input : save.inputs) inputs.insert(identity_of(input));
  for (const Job& job : jobs) inputs.insert(identity_of(job.input));
  inputs.erase("");
  for (Job& job : jobs) {
    if (inputs.contains(identity_of(job.output)))
      job.problem = job.output + ": is an input, which is never replaced";
  }
}

Plan list(const std::vector<fs::path>& inputs, const fs::path& output, std::optional<Format> format,
          bool stay_inside) {
  Planner planner{format};
  if (is_folder(output)) planner.closed.insert(identity_of(output));
  std::set<fs::path> seen;
  for (const fs::path& input : inputs) {
    if (input == "-") invalid("standard input needs a file or - as its output");
    const fs::path whole = fs::absolute(input / "").lexically_normal().parent_path();
    if (!seen.insert(whole).second) continue;
    if (is_folder(input)) {
      if (inputs.size() == 1 && identity_of(input) == identity_of(output))
        invalid(output.string() + ": is the input, which is never replaced; choose another folder");
      if (stay_inside) planner.fence = fs::canonical(input);
      planner.add_folder(input, inputs.size() == 1 ? output : output / whole.filename());
    } else if (inputs.size() == 1 || !is_sidecar(input)) {  // a shell's * brings sidecars along
      planner.add_file(input, output);
    }
  }
  drop_earlier_outputs(planner.plan.jobs, inputs);
  return planner.plan;
}

Plan plan_folder(const std::vector<fs::path>& inputs, const fs::path& output, const SaveOptions& save,
                 bool stay_inside) {
  if (output == "-") invalid("standard output takes one picture, not several");
  if (!identity_of(fs::absolute(output / "").parent_path()).empty() && !is_folder(output))
    invalid(output.string() + ": is not a folder");
  Plan plan = list(inputs, output, save.format, stay_inside);
  settle_clashes(plan.jobs);
  return plan;
}

void check_file_name(const fs::path& input, const fs::path& output, const SaveOptions& save) {
  const std::optional<Format> named = format_of_name(output);
  if (named && save.format && named != save.format)
    invalid(output.string() + ": the name does not fit --format");
  if (!named && !save.format && output.has_extension() && output.extension() != input.extension())
    invalid(output.string() + ": cannot be written; choose .jpg, .png, .tif, .webp, .avif or .dng");
  save.check(named);
}

}  // namespace

Plan make_plan(const std::vector<fs::path>& inputs, const fs::path& output, const SaveOptions& save,
               bool stay_inside) {
  if (inputs.empty()) invalid("there is no input");
  if (output.empty()) invalid("the output has no name");
  save.check(save.format);
  Plan plan;
  if (inputs.size() > 1 || is_folder(inputs.front()) || !output.has_filename() || is_folder(output)) {
    plan = plan_folder(inputs, output, save, stay_inside);
  } else {
    check_file_name(inputs.front(), output, save);
    plan.jobs.push_back({inputs.front(), output});
  }
  protect_inputs(plan.jobs, save);
  return plan;
}

Plan find_photos(const std::vector<fs::path>& inputs) {
  if (inputs.size() == 1 && !is_folder(inputs.front())) return {{{inputs.front()}}};
  Plan plan = list(inputs, {}, {}, false);
  for (Job& job : plan.jobs) job.output.clear();
  return plan;
}

}  // namespace evenlight
