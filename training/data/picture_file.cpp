#include "data/picture_file.h"

#include "evenlight/error.h"

namespace evenlight::training {

Tensor to_tensor(Rgb8 picture) {
  return torch::from_blob(picture.pixels.data(), {1, picture.height, picture.width, 3}, torch::kByte)
      .permute({0, 3, 1, 2})
      .clone(torch::MemoryFormat::Contiguous);
}

Rgb8 to_rgb8(const Tensor& picture) {
  const Tensor rows = picture[0].permute({1, 2, 0}).cpu().contiguous();
  const auto* first = rows.const_data_ptr<std::uint8_t>();
  return {static_cast<int>(rows.size(1)), static_cast<int>(rows.size(0)), Bytes(first, first + rows.numel())};
}

Tensor read_picture(const Path& path) {
  const Bytes file = read_file(path);
  Tensor picture = to_tensor(decode_picture(file, path.string()));
  const int orientation = exif_orientation(file);
  if (orientation > 4) picture = picture.transpose(2, 3);
  if (orientation % 4 == 2 || orientation % 4 == 3) picture = picture.flip(3);
  if (orientation % 4 == 3 || orientation % 4 == 0) picture = picture.flip(2);
  return picture;
}

void write_picture(const Path& path, const Tensor& picture) {
  const bool is_png = path.extension() == ".png";
  if (!is_png && path.extension() != ".jpg") {
    throw Error(Error::Code::kUnsupported, path.string() + ": the name must end in .png or .jpg");
  }
  write_file(path, is_png ? encode_png(to_rgb8(picture)) : encode_jpeg(to_rgb8(picture), 95));
}

}  // namespace evenlight::training
