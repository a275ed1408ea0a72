// A light file is a safetensors file with one tensor, "cells": float32, height × width × 6. One that changes
// brightness too has version 2, and a second tensor, "tone", and after a mask a third, "protection".
#include "evenlight/light_file.h"

#include <cstring>

#include "core/file.h"
#include "core/safetensors.h"
#include "light/inside.h"

namespace evenlight {
namespace {

constexpr const char* kFormat = "evenlight-light";
constexpr std::int64_t kTerms = std::tuple_size_v<Light::Cell>;
constexpr std::size_t kLargestFile = 256 << 20;

std::shared_ptr<const Protection> protection_in(const StoredTensor& stored) {
  if (stored.type != "F32" || stored.shape.size() != 2 || stored.bytes.empty()) damaged("no mask");
  Protection shares(static_cast<int>(stored.shape[1]), static_cast<int>(stored.shape[0]));
  std::memcpy(shares.values.data(), stored.bytes.data(), stored.bytes.size());
  if (!std::ranges::all_of(shares.values, [](const auto& share) { return share[0] >= 0 && share[0] <= 1; }))
    damaged("no mask");
  return std::make_shared<const Protection>(std::move(shares));
}

}  // namespace

LightFile LightFile::parse(ByteSpan bytes) {
  if (bytes.size() > kLargestFile) throw Error(Error::Code::kTooLarge, "a light file has at most 256 MB");
  try {
    Safetensors contents = parse_safetensors(bytes);
    if (contents.metadata["format"] != kFormat) unsupported("not a light file");
    if (contents.metadata["version"] != "1" && contents.metadata["version"] != "2") {
      unsupported("the light file has format version " + contents.metadata["version"] +
                  ", and this evenlight reads versions 1 and 2");
    }
    const StoredTensor& stored = contents.tensors["cells"];
    if (stored.type != "F32" || stored.shape.size() != 3 || stored.shape[2] != kTerms) damaged("no cells");
    std::vector<Light::Cell> cells(stored.shape[0] * stored.shape[1]);
    std::memcpy(cells.data(), stored.bytes.data(), stored.bytes.size());
    Light light(static_cast<int>(stored.shape[1]), static_cast<int>(stored.shape[0]), std::move(cells));
    if (contents.metadata["version"] == "2") {
      const StoredTensor& gains = contents.tensors["tone"];
      std::vector<float> tone(Light::kToneSize);
      if (gains.type != "F32" || gains.bytes.size() != std::span(tone).size_bytes()) damaged("no tone");
      std::memcpy(tone.data(), gains.bytes.data(), gains.bytes.size());
      light.set_tone(std::move(tone));
      if (contents.tensors.contains("protection"))
        Light::Impl{.protection = protection_in(contents.tensors["protection"])}.put_in(light);
    }
    return {std::move(light), contents.metadata["source"] == "raw"};
  } catch (const Error& error) {
    if (error.code() == Error::Code::kUnsupported) throw;
    damaged("not a light file, or a damaged one");
  }
}

LightFile LightFile::open(const std::filesystem::path& path) {
  return naming(path, [&] { return parse(InputFile(path).bytes()); });
}

Bytes LightFile::bytes() const {
  const auto stored = [](const auto& values) {
    return ByteSpan(reinterpret_cast<const std::uint8_t*>(values.data()), std::span(values).size_bytes());
  };
  Safetensors contents{{{"format", kFormat},
                        {"version", light.tone().empty() ? "1" : "2"},
                        {"source", of_raw ? "raw" : "photo"}},
                       {{"cells", {"F32", {light.height(), light.width(), kTerms}, stored(light.cells())}}}};
  if (!light.tone().empty()) contents.tensors["tone"] = {"F32", {Light::kToneSize}, stored(light.tone())};
  if (const auto shares = Light::Impl::of(light).protection; shares && !light.tone().empty())
    contents.tensors["protection"] = {"F32", {shares->height, shares->width}, stored(shares->values)};
  return serialise_safetensors(contents);
}

void LightFile::save(const std::filesystem::path& path, bool overwrite) const {
  write_file(path, bytes(), overwrite);
}

const Light& LightFile::for_picture(const ImageView& image) const {
  if (of_raw != image.is_raw) {
    unsupported(of_raw ? "the light was measured on a raw file, and does not fit a finished photo"
                       : "the light was measured on a finished photo, and does not fit a raw file");
  }
  return light;
}

}  // namespace evenlight
