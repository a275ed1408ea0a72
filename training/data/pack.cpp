#include "data/pack.h"

#include <nlohmann/json.hpp>

#include "data/picture_file.h"
#include "evenlight/error.h"

namespace evenlight::training {
namespace {

using Json = nlohmann::json;

constexpr const char* kPackFormat = "evenlight-pack";
constexpr int kPackVersion = 2;
constexpr std::int64_t kStripHeight = 32768;  // JPEG's limit is 65535

Json strips_of(const Tensor& pictures, int quality) {
  Json strips = Json::array();
  if (pictures.size(0) == 0) return strips;
  for (const Tensor& part : pictures.split(kStripHeight / pictures.size(2))) {
    strips.push_back(
        Json::binary(encode_jpeg(to_rgb8(part.transpose(0, 1).flatten(1, 2).unsqueeze(0)), quality)));
  }
  return strips;
}

Tensor pictures_of(const Json& strips, const Path& path) {
  std::vector<Tensor> parts;
  for (const Json& strip : strips) {
    const Tensor tall = to_tensor(decode_picture(strip.get_binary(), "part of " + path.string()))[0];
    parts.push_back(tall.unflatten(1, {-1, tall.size(2)}).transpose(0, 1));
  }
  return parts.empty() ? torch::empty({0, 3, 1, 1}, torch::kByte) : torch::cat(parts).contiguous();
}

Json list_of(const Tensor& values) {
  const Tensor flat = values.to(torch::kFloat).contiguous();
  return std::vector<float>(flat.const_data_ptr<float>(), flat.const_data_ptr<float>() + flat.numel());
}

Tensor values_of(const Json& list, torch::IntArrayRef shape) {
  return torch::tensor(list.get<std::vector<float>>()).view(shape);
}

/// Version 1 stated each photo's chance of outdoors, and marked sunsets by their repeats.
void migrate_from_version_1(Json& file) {
  const Json& repeats = file.at("repeats");
  Json kinds = Json::array();
  for (const double outdoors : file.at("outdoors")) {
    const Kind place = outdoors == 0 ? kIndoor : (outdoors == 1 ? kOutdoor : kGeneral);
    kinds.push_back(repeats.at(kinds.size()) > 1 ? kSunset : place);
  }
  file["meanings"] = Json::binary(Bytes(kinds.size() * kMeaningSize));
  file["kinds"] = kinds;
  file["version"] = 2;
}

}  // namespace

Tensor chance_of_outdoors(const Tensor& kinds) {
  const Tensor chances = torch::tensor({.5F, 0.F, 1.F, 1.F, .4F});
  return chances.to(kinds.device(), torch::kFloat, /*non_blocking=*/true).index({kinds.to(torch::kLong)});
}

void write_pack(const Path& path, const Pack& pack, int quality) {
  const Tensor meanings = pack.meanings.contiguous();
  const auto* first = static_cast<const std::uint8_t*>(meanings.const_data_ptr());
  write_file(path, Json::to_cbor({{"format", kPackFormat},
                                  {"version", kPackVersion},
                                  {"measured", strips_of(pack.measured, quality)},
                                  {"lights", list_of(pack.lights)},
                                  {"photos", strips_of(pack.photos, quality)},
                                  {"kinds", list_of(pack.kinds)},
                                  {"meanings", Json::binary(Bytes(first, first + meanings.nbytes()))},
                                  {"repeats", list_of(pack.repeats)},
                                  {"before", strips_of(pack.before, quality)},
                                  {"after", strips_of(pack.after, quality)}}));
}

Pack read_pack(const Path& path) {
  if (!std::filesystem::exists(path)) {
    throw Error(Error::Code::kIo, "there is no " + path.string() + "; make it with `./train pack`");
  }
  const std::string damaged = path.string() + " is damaged, or is not a pack";
  try {
    Json file = Json::from_cbor(read_file(path));
    if (file.at("format") != kPackFormat) throw Error(Error::Code::kDamaged, damaged);
    if (file.at("version") == 1) migrate_from_version_1(file);
    if (file.at("version") != kPackVersion) {
      throw Error(Error::Code::kUnsupported, path.string() + " is a pack of version " +
                                                 file.at("version").dump() + "; pack the folders again");
    }
    Pack pack;
    pack.measured = pictures_of(file.at("measured"), path);
    pack.lights = values_of(file.at("lights"), {pack.measured.size(0), 3});
    pack.photos = pictures_of(file.at("photos"), path);
    pack.kinds = values_of(file.at("kinds"), {pack.photos.size(0)});
    if (!((pack.kinds >= 0) & (pack.kinds < kKinds)).all().item<bool>())
      throw Error(Error::Code::kDamaged, damaged);
    pack.meanings = torch::tensor(static_cast<const Bytes&>(file.at("meanings").get_binary()), torch::kByte)
                        .view(torch::kChar)
                        .view({pack.photos.size(0), kMeaningSize});
    pack.repeats = values_of(file.at("repeats"), {pack.photos.size(0)});
    pack.before = pictures_of(file.at("before"), path);
    pack.after = pictures_of(file.at("after"), path).view_as(pack.before);
    return pack;
  } catch (const Json::exception&) {
    throw Error(Error::Code::kDamaged, damaged);
  } catch (const c10::Error&) {  // the counts disagree
    throw Error(Error::Code::kDamaged, damaged);
  }
}

}  // namespace evenlight::training
