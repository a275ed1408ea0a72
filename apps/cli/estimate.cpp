#include <utility>

#include "commands.h"
#include "core/system/system.h"
#include "json.h"
#include "options.h"
#include "terminal.h"

namespace evenlight::cli {
namespace {

struct EstimateArguments {
  std::vector<std::string> inputs;
  Settings settings;
  std::string map;
  std::string save;
  std::filesystem::path weight_maps;
  bool json = false;
  bool overwrite = false;
};

void check_outputs(const EstimateArguments& arguments, const Plan& plan) {
  if (plan.to_folder && !(arguments.map.empty() && arguments.save.empty()))
    throw Error(Error::Code::kInvalidArgument, "--map and --save take one photo");
  if (int{arguments.map == "-"} + int{arguments.save == "-"} + int{arguments.json} > 1)
    throw Error(Error::Code::kInvalidArgument,
                "only one of --json, --map and --save can have standard output");
  if (!arguments.weight_maps.empty() && arguments.settings.method.name != "blend")
    throw Error(Error::Code::kInvalidArgument, "--weight-maps needs --method blend");
  if (!arguments.map.empty() && arguments.map == arguments.save)
    throw Error(Error::Code::kInvalidArgument, "--map and --save name one file");
  SaveOptions save = arguments.settings.save;
  for (const Job& job : plan.jobs)
    save.inputs.insert(save.inputs.end(), {path_of_input(job.input), Edit::file_of(job.input)});
  for (const std::string& output : {arguments.map, arguments.save}) {
    if (!output.empty()) save.check_output(output);
  }
}

void save_weight_maps(const Light& light, const ImageView& image, const std::string& input,
                      const EstimateArguments& arguments) {
  const std::vector<WeightMap> maps = draw_weights(light, image);
  if (maps.empty())
    throw Error(Error::Code::kUnsupported, input + ": shows no light, so no presets were blended");
  // With the input's name in theirs, the maps of a shoot can share a folder.
  const std::string stem = input == "-" ? "weights" : std::filesystem::path(input).stem();
  std::filesystem::create_directories(arguments.weight_maps);
  for (const auto& [preset, map] : maps)
    Photo(map).save(arguments.weight_maps / std::format("{}-{}.png", stem, preset),
                    {.overwrite = arguments.overwrite, .inputs = arguments.settings.save.inputs});
}

void describe(const EstimateArguments& arguments, const Corrector& corrector, const std::string& input,
              bool is_one_of_many) {
  const Photo photo = Photo::open(input);
  const Light light = corrector.estimate(photo);
  if (!arguments.save.empty())
    LightFile{light, photo.overview().is_raw}.save(arguments.save, arguments.overwrite);
  if (!arguments.map.empty())
    Photo(draw(light, photo.overview())).save(arguments.map, {.overwrite = arguments.overwrite});
  if (!arguments.weight_maps.empty()) save_weight_maps(light, photo.overview(), input, arguments);

  const auto [overall, mixed, lights] = summarise(light, photo.overview());
  const std::optional<double> confidence = light.confidence();
  if (arguments.json) {
    Json list = Json::array();
    for (const auto& [colour, share] : lights) {
      list.push_back({{"rgb", colour.rgb},
                      {"kelvin", std::lround(colour.kelvin)},
                      {"tint", colour.tint},
                      {"share", share}});
    }
    print({{"file", input},
           {"method", corrector.settings().method.name},
           {"rgb", overall.rgb},
           {"kelvin", std::lround(overall.kelvin)},
           {"tint", overall.tint},
           {"mixed", mixed},
           {"confidence", confidence ? Json(*confidence) : Json()},
           {"lights", list}});
  } else if (arguments.map != "-" && arguments.save != "-") {
    if (is_one_of_many) say(stdout, "{}\n", printable(input));
    say(stdout,
        "light   {:.3f} {:.3f} {:.3f} (linear sRGB)\nkelvin  {:.0f}\ntint    {:+.0f}\nmixed   {:.1f}°\n",
        overall.rgb[0], overall.rgb[1], overall.rgb[2], overall.kelvin, overall.tint, mixed);
    if (confidence)
      say(stdout, "confidence {:.0f}%{}\n", std::floor(100 * *confidence),
          light.is_doubtful() ? ": worth a look" : "");
    const char* label = "lights";
    for (const auto& [colour, share] : lights) {
      say(stdout, "{:8}{:5.0f} K, tint {:+3.0f}, {:3.0f}% of the picture\n", std::exchange(label, ""),
          colour.kelvin, colour.tint, 100 * share);
    }
  }
}

int run_estimate(const EstimateArguments& arguments) {
  const Plan plan = find_photos({arguments.inputs.begin(), arguments.inputs.end()});
  check_outputs(arguments, plan);
  Shoot shoot(plan, arguments.settings);
  shoot.match();  // for the edits that name a leader or a group
  return for_each_photo(plan, [&](std::size_t i) {
    try {
      describe(arguments, shoot.corrector(i), plan.jobs[i].input, plan.to_folder);
    } catch (const Error& error) {
      if (arguments.json && plan.to_folder) print({{"file", plan.jobs[i].input}, {"error", error.what()}});
      throw;
    }
  });
}

}  // namespace

Run add_estimate(CLI::App& command) {
  const auto arguments = std::make_shared<EstimateArguments>();
  command.add_option("inputs", arguments->inputs, "Files or folders; - is standard input")
      ->required()
      ->type_name("PATH");
  command.add_flag("--json", arguments->json, "Print a line of JSON for each file");
  command.add_option("--map", arguments->map, "Save a picture of the light")->type_name("FILE");
  command.add_option("--save", arguments->save, "Save the light, for correct --light")->type_name("FILE");
  command
      .add_option("--weight-maps", arguments->weight_maps,
                  "blend: save the weights of each preset as pictures")
      ->type_name("FOLDER");
  command.add_flag("--overwrite", arguments->overwrite, "Replace existing outputs");
  const auto shapes_light = [](const OptionInfo& option) {
    return option.group == OptionInfo::Group::kControl || option.group == OptionInfo::Group::kMethod ||
           option.name == "edits";
  };
  add_options(command, shapes_light, arguments->settings);
  command.footer(R"(Examples:
  evenlight estimate room.jpg --json --map light.png
  evenlight estimate bracket-2.jpg --save room.light)");
  return [arguments] { return run_estimate(*arguments); };
}

}  // namespace evenlight::cli
