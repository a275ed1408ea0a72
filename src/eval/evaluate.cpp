#include <mutex>

#include "core/parallel.h"
#include "eval/data_set.h"
#include "eval/metrics.h"

namespace evenlight {
namespace {

struct Layout {
  const char* name;
  const char* files;
  std::unique_ptr<DataSet> (*open)(const std::filesystem::path&);
};

constexpr Layout kLayouts[] = {
    {"presets", "NAME_D_CS.jpg with NAME_G_AS.jpg", open_presets},
    {"one-light", "PNG/ with gt.csv and cameras.csv", open_one_light},
    {"light-maps", "img/ with groundtruth/ and masks/", open_light_maps},
};

Evaluation score_all(const char* layout, const DataSet& data, const Estimator& estimator,
                     const Progress& progress) {
  const int total = static_cast<int>(data.names().size());
  Evaluation evaluation{layout, std::vector<PictureScores>(total), {}};
  std::mutex turn;
  int done = 0;
  parallel_for(total, [&](int i) {
    evaluation.pictures[i] = {data.names()[i], data.score(i, estimator)};
    const std::lock_guard lock(turn);
    if (progress) progress(++done, total);
  });
  std::map<std::string, std::vector<double>> columns;
  for (const PictureScores& picture : evaluation.pictures) {
    for (const auto& [metric, value] : picture.scores) columns[metric].push_back(value);
  }
  for (const auto& [metric, values] : columns) evaluation.statistics[metric] = statistics_of(values);
  return evaluation;
}

}  // namespace

Evaluation evaluate(const std::filesystem::path& folder, const Estimator& estimator,
                    const Progress& progress) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(folder, ignored))
    throw Error(Error::Code::kIo, folder.string() + ": there is no such folder");
  std::string expected;
  for (const Layout& layout : kLayouts) {
    expected += (expected.empty() ? "" : "; or ") + std::string(layout.files);
    const std::unique_ptr<DataSet> data = layout.open(folder);
    if (!data) continue;
    if (data->names().empty()) damaged(folder.string() + ": the data set has no pictures");
    return score_all(layout.name, *data, estimator, progress);
  }
  unsupported(folder.string() + ": not a known data set, which has " + expected);
}

}  // namespace evenlight
