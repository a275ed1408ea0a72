#include <utility>

#include "commands.h"
#include "json.h"

namespace evenlight::cli {
namespace {

void save_weight_maps(const Light& light, const ImageView& image, const EstimateArguments& arguments) {
  const std::vector<WeightMap> maps = draw_weights(light, image);
  if (maps.empty())
    throw Error(Error::Code::kUnsupported, arguments.input + ": shows no light, so no presets were blended");
  // With the input's name in theirs, the maps of a shoot can share a folder.
  const std::string stem = arguments.input == "-" ? "weights" : std::filesystem::path(arguments.input).stem();
  std::filesystem::create_directories(arguments.weight_maps);
  for (const auto& [preset, map] : maps)
    Photo(map).save(arguments.weight_maps / (stem + '-').append(preset).append(".png"),
                    {.overwrite = arguments.overwrite});
}

}  // namespace

int run_estimate(const EstimateArguments& arguments) {
  if (arguments.map == "-" && arguments.json) {
    throw Error(Error::Code::kInvalidArgument, "--json and --map - cannot share standard output");
  }
  if (!arguments.weight_maps.empty() && arguments.method.name != "blend") {
    throw Error(Error::Code::kInvalidArgument, "--weight-maps needs --method blend");
  }
  std::error_code ignored;
  if (std::filesystem::equivalent(arguments.input == "-" ? "/dev/stdin" : arguments.input, arguments.map,
                                  ignored)) {
    throw Error(Error::Code::kExists, arguments.map + ": is the input, which is never replaced");
  }
  const Estimator estimator(arguments.method);
  const Photo photo = Photo::open(arguments.input);
  const Light light = estimator.estimate(photo.image());
  if (!arguments.map.empty())
    Photo(draw(light, photo.image())).save(arguments.map, {.overwrite = arguments.overwrite});
  if (!arguments.weight_maps.empty()) save_weight_maps(light, photo.image(), arguments);

  const auto [overall, mixed, lights] = summarise(light, photo.image());
  if (arguments.json) {
    Json list = Json::array();
    for (const auto& [colour, share] : lights) {
      list.push_back({{"rgb", colour.rgb},
                      {"kelvin", std::lround(colour.kelvin)},
                      {"tint", colour.tint},
                      {"share", share}});
    }
    print({{"file", arguments.input},
           {"method", arguments.method.name},
           {"rgb", overall.rgb},
           {"kelvin", std::lround(overall.kelvin)},
           {"tint", overall.tint},
           {"mixed", mixed},
           {"lights", list}});
  } else if (arguments.map != "-") {
    std::printf("light   %.3f %.3f %.3f (linear sRGB)\nkelvin  %.0f\ntint    %+.0f\nmixed   %.1f°\n",
                overall.rgb[0], overall.rgb[1], overall.rgb[2], overall.kelvin, overall.tint, mixed);
    const char* label = "lights";
    for (const auto& [colour, share] : lights) {
      std::printf("%-8s%5.0f K, tint %+3.0f, %3.0f%% of the picture\n", std::exchange(label, ""),
                  colour.kelvin, colour.tint, 100 * share);
    }
  }
  return 0;
}

}  // namespace evenlight::cli
