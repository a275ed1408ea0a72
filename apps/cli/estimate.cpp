#include <utility>

#include "commands.h"
#include "json.h"

namespace evenlight::cli {

int run_estimate(const EstimateArguments& arguments) {
  if (arguments.map == "-" && arguments.json) {
    throw Error(Error::Code::kInvalidArgument, "--json and --map - cannot share standard output");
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
