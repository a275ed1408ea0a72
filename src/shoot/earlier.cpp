// A stamp alone does not make a file an earlier result: its original must be in the shoot too, or else
// delivered photos could never be sized for the web.
#include "shoot/earlier.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/unicode.h"
#include "io/save.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

template <typename Test>
bool passes(const fs::path& file, const Test& test) {
  std::error_code missing;
  try {
    return is_regular_file(file, missing) && test(InputFile(file));
  } catch (const Error&) {
    return false;  // its own job reports that
  }
}

bool is_within(const std::set<fs::path>& folders, fs::path path) {
  for (; path.has_relative_path(); path = path.parent_path()) {
    if (folders.contains(path)) return true;
  }
  return false;
}

// Arbitrary, but for being neither a whole millisecond nor finer than NTFS keeps.
fs::file_time_type marked(fs::file_time_type time) {
  return std::chrono::floor<std::chrono::seconds>(time) + std::chrono::microseconds(314'159);
}

}  // namespace

void mark_copy(const fs::path& copy) {
  std::error_code ignored;
  // A second back, so that it is not in the future.
  fs::last_write_time(copy, marked(fs::file_time_type::clock::now() - std::chrono::seconds(1)), ignored);
}

bool is_own_copy(const fs::path& file) {
  std::error_code missing;
  const fs::file_time_type time = fs::last_write_time(file, missing);
  return !missing && time == marked(time);
}

void drop_earlier_outputs(std::vector<Job>& jobs, const std::vector<fs::path>& named) {
  std::map<std::string, std::vector<fs::path>> namesakes;
  for (const Job& job : jobs) namesakes[folded(fs::path(job.input).stem())].emplace_back(job.input);
  std::set<fs::path> results;  // outputs, and the folders that hold them apart from their originals
  std::set<fs::path> of_originals;
  for (const auto& [stem, files] : namesakes) {
    if (files.size() < 2) continue;
    std::vector<fs::path> ours;
    std::vector<fs::path> plain;
    for (const fs::path& file : files)
      (is_own_copy(file) || passes(file, is_stamped) ? ours : plain).push_back(file);
    if (ours.empty() || plain.empty()) continue;
    for (const fs::path& file : ours) results.insert({file, file.parent_path()});
    for (const fs::path& file : plain) of_originals.insert(file.parent_path());
  }
  for (const fs::path& folder : of_originals) results.erase(folder);

  const std::set<fs::path> kept(named.begin(), named.end());
  std::erase_if(jobs, [&](const Job& job) {
    const fs::path file = job.input;
    if (kept.contains(file) || !is_within(results, file)) return false;
    // A copy loses its mark on some disks, so its contents decide.
    return passes(file, [&](const InputFile& contents) {
      return is_stamped(contents) ||
             std::ranges::any_of(namesakes.at(folded(file.stem())), [&](const fs::path& other) {
               return !is_within(results, other) && is_copy(other, contents);
             });
    });
  });
}

}  // namespace evenlight
