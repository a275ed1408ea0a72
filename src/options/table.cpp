#include "options/table.h"

#include "methods/method.h"
#include "options/text.h"

namespace evenlight {
namespace {

using enum OptionInfo::Kind;
using enum OptionInfo::Group;

std::vector<Option> rows() {
  const std::vector<std::string> minkowski{"grey-world", "white-patch", "shades-of-grey", "grey-edge",
                                           "grey-edge-2"};
  std::vector<std::string> methods;
  for (const MethodEntry& entry : method_table()) methods.emplace_back(entry.name);
  // clang-format off
  return {
    {&Controls::strength, {"strength", "Strength", kControl, kNumber, "NUMBER",
      "How much to correct; 0 is as shot", 0, 2}},
    {&Controls::local, {"local", "Local", kControl, kNumber, "NUMBER",
      "0 is one correction for the whole photo, and 1 is even light", 0, 1}},
    {&Controls::keep_warmth, {"keep-warmth", "Keep warmth", kControl, kNumber, "SHARE",
      "Leave lamps this share of their glow", 0, 1, "0.35"}},
    {&Controls::temperature, {"temperature", "Temperature", kControl, kNumber, "KELVIN",
      "Make the result warmer, or cooler if negative", -4000, 10000}},
    {&Controls::tint, {"tint", "Tint", kControl, kNumber, "NUMBER",
      "Make the result more magenta, or greener if negative", -100, 100}},
    {&Controls::brighten, {"brighten", "Brighten", kControl, kNumber, "NUMBER",
      "Lift a dim photo; 1 is a professional's exposure", 0, 2, "1"}},
    {&Controls::neutral, {"neutral", "Neutral spots", kControl, kSpots, "X,Y",
      "This spot is grey: pixels from the top left, or X%,Y%. Add ,10% for a reach, or ,all for the whole photo"}},
    {&Controls::brush, {"brush", "Brush", kControl, kStrokes, "STROKE",
      "neutral, as-shot, warmer or cooler, then a radius and points, as in \"warmer 3% 10%,20% 30%,25%\""}},
    {&Controls::protect, {"protect", "Mask", kControl, kFile, "FILE",
      "A mask: where it is white, the colours stay as shot"}},
    {&Settings::light, {"light", "Light file", kControl, kFile, "FILE",
      "Use the light that estimate --save measured"}},

    {&Settings::match, {.name = "match", .label = "Match", .group = kShoot, .kind = kFlag,
      .help = "Give photos of one place one look", .in_edits = false}},
    {&Settings::like, {"like", "Like", kShoot, kFile, "PHOTO",
      "Give the others the look of this photo, with its edits"}},
    {&Settings::group, {"group", "Group", kShoot, kText, "NAME",
      "Match the photos that share this name with each other, and with no others"}},
    {&Settings::edits, {.name = "edits", .label = "Use edits", .group = kShoot, .kind = kFlag,
      .help = "Use the edit files beside the photos", .in_edits = false}},

    {&SaveOptions::format, {.name = "format", .label = "Format", .group = kOutput, .kind = kChoice, .value = "NAME",
      .help = "If not given, the input's, or jpeg for raw and HEIF",
      .choices = {"jpeg", "png", "tiff", "webp", "avif", "dng"}}},
    {&SaveOptions::quality, {"quality", "Quality", kOutput, kWhole, "NUMBER",
      "Of JPEG, WebP and AVIF. If not given, the input's, where it tells", 1, 100}},
    {&SaveOptions::depth, {.name = "depth", .label = "Depth", .group = kOutput, .kind = kChoice, .value = "BITS",
      .help = "16 is for PNG and TIFF, and 10 and 12 are for AVIF. If not given, the input's",
      .choices = {"8", "10", "12", "16"}}},
    {&SaveOptions::subsampling, {.name = "subsampling", .label = "Subsampling", .group = kOutput, .kind = kChoice,
      .value = "MODE", .help = "Of the colour in JPEG and AVIF. If not given, the input's",
      .choices = {"444", "422", "420"}}},
    {&SaveOptions::resize, {"resize", "Longer side", kOutput, kWhole, "PIXELS",
      "Shrink the photo until its longer side is at most this", 1, 1000000}},
    {&SaveOptions::srgb, {"srgb", "sRGB", kOutput, kFlag, "",
      "Convert the colours to sRGB, for the web"}},
    {&SaveOptions::overwrite, {"overwrite", "Overwrite", kOutput, kFlag, "",
      "Replace existing outputs. Inputs are never replaced"}},

    {&MethodOptions::name, {.name = "method", .label = "Method", .group = kMethod, .kind = kChoice, .value = "NAME",
      .help = "How to find the light", .choices = methods}},
    {&MethodOptions::weights, {.name = "weights", .label = "Weights", .group = kMethod, .kind = kFile, .value = "FILE",
      .help = "Use these weights, not the built-in ones", .methods = {"field", "blend", "gan"}, .in_edits = false}},
    {&MethodOptions::judge, {.name = "judge", .label = "Judge", .group = kMethod, .kind = kFlag,
      .help = "Hold back where the light is intended, as in a sunset, or in doubt", .methods = {"field"}}},
    {&MethodOptions::presets, {.name = "presets", .label = "Presets", .group = kMethod, .kind = kChoice, .value = "SET",
      .help = "The presets to blend. If not given, those of the weights", .choices = {"tfdcs", "tds"},
      .methods = {"blend"}}},
    {&MethodOptions::ensemble, {.name = "ensemble", .label = "Ensemble", .group = kMethod, .kind = kFlag,
      .help = "Average the presets' weights over three scales", .methods = {"blend"}}},
    {&MethodOptions::quick, {.name = "quick", .label = "Quick", .group = kMethod, .kind = kFlag,
      .help = "Work on smaller renders than the paper does", .methods = {"blend"}}},
    {&MethodOptions::solver, {.name = "solver", .label = "Solver", .group = kMethod, .kind = kFlag,
      .help = "Make the weights follow the photo's edges", .methods = {"blend"}}},
    {&MethodOptions::consensus, {.name = "consensus", .label = "Consensus", .group = kMethod, .kind = kChoice,
      .value = "NAME", .help = "How the map becomes the light. If not given, the first", .choices = consensuses(),
      .methods = {"gan"}}},
    {&MethodOptions::selector, {.name = "selector", .label = "Selector", .group = kMethod, .kind = kFile, .value = "FILE",
      .help = "Weights for the consensus \"learned\"", .methods = {"gan"}, .in_edits = false}},
    {&MethodOptions::norm, {.name = "norm", .label = "Norm", .group = kMethod, .kind = kNumber, .value = "NUMBER",
      .help = "The Minkowski norm", .least = 1, .methods = minkowski}},
    {&MethodOptions::sigma, {.name = "sigma", .label = "Sigma", .group = kMethod, .kind = kNumber, .value = "NUMBER",
      .help = "The blur, in pixels of the thumbnail", .least = 0, .most = 32, .methods = minkowski}},
  };
  // clang-format on
}

template <typename Value>
std::string usual_text(const Value& value) {
  if constexpr (std::is_same_v<Value, bool>) return value ? "true" : "false";
  if constexpr (std::is_same_v<Value, double>) return number_text(value);
  if constexpr (std::is_same_v<Value, std::string>) return value;
  return "";
}

}  // namespace

const std::vector<Option>& option_table() {
  static const std::vector<Option> table = [] {
    std::vector<Option> all = rows();
    const Settings defaults;
    for (Option& option : all) {
      option.info.usual =
          std::visit([&](auto member) { return usual_text(value_at(defaults, member)); }, option.place);
      option.info.in_edits &= option.info.group != kOutput;
    }
    return all;
  }();
  return table;
}

const Option& option_named(std::string_view name) {
  std::vector<std::string> names;
  for (const Option& option : option_table()) {
    if (option.info.name == name) return option;
    names.push_back(option.info.name);
  }
  OptionText{"an option's name", std::string(name)}.refuse_as_none_of(names);
}

const std::vector<OptionInfo>& all_options() {
  static const std::vector<OptionInfo> all = [] {
    std::vector<OptionInfo> infos;
    for (const Option& option : option_table()) infos.push_back(option.info);
    return infos;
  }();
  return all;
}

}  // namespace evenlight
