#include "data/codec.h"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <memory>
#include <string_view>

#include "evenlight/error.h"

namespace evenlight::training {
namespace {

void append(void* context, void* data, int size) {
  auto& file = *static_cast<Bytes*>(context);
  const auto* bytes = static_cast<const std::uint8_t*>(data);
  file.insert(file.end(), bytes, bytes + size);
}

}  // namespace

Rgb8 decode_picture(std::span<const std::uint8_t> file, const std::string& name) {
  Rgb8 picture;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &picture.width, &picture.height,
                            nullptr, 3),
      stbi_image_free);
  if (!pixels) throw Error(Error::Code::kDamaged, name + " is not a whole JPEG or PNG picture");
  picture.pixels.assign(pixels.get(), pixels.get() + std::size_t{3} * picture.width * picture.height);
  return picture;
}

Bytes encode_jpeg(const Rgb8& picture, int quality) {
  Bytes file;
  stbi_write_jpg_to_func(append, &file, picture.width, picture.height, 3, picture.pixels.data(), quality);
  return file;
}

Bytes encode_png(const Rgb8& picture) {
  Bytes file;
  stbi_write_png_to_func(append, &file, picture.width, picture.height, 3, picture.pixels.data(), 0);
  return file;
}

int exif_orientation(std::span<const std::uint8_t> file) {
  constexpr std::string_view kMarker("Exif\0\0", 6);
  constexpr std::size_t kOrientationTag = 0x112;
  constexpr std::size_t kEntrySize = 12;
  const std::size_t marker =
      std::string_view(reinterpret_cast<const char*>(file.data()), file.size()).find(kMarker);
  if (marker == std::string_view::npos) return 1;
  const std::span<const std::uint8_t> tiff = file.subspan(marker + kMarker.size());
  const auto number = [&](std::size_t at, std::size_t size) {
    std::size_t value = 0;
    if (at + size > tiff.size()) return value;
    for (std::size_t i = 0; i < size; ++i)
      value = value << 8U | tiff[at + (tiff[0] == 'M' ? i : size - 1 - i)];
    return value;
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + i * kEntrySize;
    const auto value = static_cast<int>(number(entry + 8, 2));
    if (number(entry, 2) == kOrientationTag && value >= 1 && value <= 8) return value;
  }
  return 1;
}

}  // namespace evenlight::training
