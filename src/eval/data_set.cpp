#include "eval/data_set.h"

#include "light/apply.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;

struct Layout {
  const char* name;
  const char* files;
  std::optional<DataSet> (*open)(const fs::path&, const EvalOptions&);
  bool renders_srgb = false;
};

constexpr Layout kLayouts[] = {
    {"good-photos", "any photos, with --good-photos", open_good_photos},
    {"presets", "NAME_D_CS.jpg with NAME_G_AS.jpg", open_presets},
    {"one-light", "PNG/ with gt.csv and cameras.csv", open_one_light, true},
    {"cube", "1.PNG and so on with cube+_gt.txt", open_cube, true},
    {"light-maps", "img/ with groundtruth/ and masks/", open_light_maps},
    {"edits", "photos with edits.csv", open_edits},
    {"whites", "photos with whites.csv", open_whites},
    {"pairs", "before/ with after/", open_pairs},
};

void withhold_renders(DataSet& data) {
  for (DataSet::Item& item : data.items) {
    item.load = [load = item.load] {
      Trial trial = load();
      trial.renders = nullptr;
      return trial;
    };
  }
}

}  // namespace

Trial Trial::of_pictures(const Image& picture, const Image& truth, CameraRenders renders) {
  Image finished = to_srgb(truth);
  return {picture,
          [finished](const Image& result, const Light& /*light*/) {
            return compare_pictures(to_srgb(result), finished);
          },
          [finished] { return finished; }, std::move(renders)};
}

std::pair<Image, Light> Trial::corrected(const Estimator& estimator) const {
  const Scene scene(picture);
  const Light light = find_light(method_of(estimator), scene, renders);
  const Image result = Image::like(picture);
  apply(light, scene, result.row(0), 0);
  return {result, light};
}

void DataSet::leave_out(const fs::path& where, const std::string& why,
                        const std::vector<std::string>& names) {
  constexpr std::size_t kListed = 20;
  if (names.empty()) return;
  std::string fault = where.string() + ": " + why + ' ' + names[0];
  for (std::size_t i = 1; i < std::min(names.size(), kListed); ++i) fault.append(", ").append(names[i]);
  if (names.size() > kListed) fault += " and " + std::to_string(names.size() - kListed) + " more";
  faults.push_back(fault);
}

DataSet open_data_set(const fs::path& folder, const EvalOptions& options) {
  std::error_code ignored;
  if (!fs::is_directory(folder, ignored))
    throw Error(Error::Code::kIo, folder.string() + ": there is no such folder");
  std::string expected;
  for (const Layout& layout : kLayouts) {
    expected.append(expected.empty() ? "" : "; or ").append(layout.files);
    std::optional<DataSet> data = layout.open(folder, options);
    if (!data) continue;
    if (options.srgb && !layout.renders_srgb)
      invalid(folder.string() + ": --srgb is for linear camera pictures under one light");
    data->layout = layout.name;
    if (options.post_capture) withhold_renders(*data);
    return *std::move(data);
  }
  unsupported(folder.string() + ": not a known data set, which has " + expected);
}

}  // namespace evenlight
