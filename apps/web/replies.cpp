#include "replies.h"

#include "refusal.h"
#include "scratch.h"

namespace evenlight::web {
namespace {

constexpr const char* kBytes = "application/octet-stream";

// Through a provider, since httplib would spend longer compressing a body than loopback takes to carry it.
void send_bytes(httplib::Response& response, std::string bytes, const std::string& type) {
  const auto kept = std::make_shared<std::string>(std::move(bytes));
  response.set_content_provider(kept->size(), type, [kept](std::size_t at, std::size_t size, auto& sink) {
    return sink.write(kept->data() + at, size);
  });
}

// Leaves alpha as it is if the picture has none.
void to_rgba(const Image& picture, int left, int y, int width, char* to) {
  const std::uint8_t* from = picture.at(left, y);
  if (picture.channels == 4) {
    std::memcpy(to, from, std::size_t{4} * width);
  } else {
    for (std::ptrdiff_t x = 0; x < width; ++x) std::memcpy(to + 4 * x, from + 3 * x, 3);
  }
}

}  // namespace

void send_json(httplib::Response& response, const Json& value) {
  send_bytes(response, value.dump(-1, ' ', false, Json::error_handler_t::replace), "application/json");
}

void send_picture(httplib::Response& response, const Image& picture, const Area& area) {
  const int width = std::min(area.width, picture.width - area.x);
  const int height = std::min(area.height, picture.height - area.y);
  if (width < 1 || height < 1) throw Refusal(Status::kBadRequest, "that part is outside the photo");
  response.set_header("Picture-Width", std::to_string(width));
  // In bands, so that the browser reads one while the next is made.
  const auto send_band = [=](std::size_t at, std::size_t size, httplib::DataSink& sink) {
    constexpr std::size_t kBand = 96 << 10;
    const std::size_t row = std::size_t{4} * width;
    const int top = static_cast<int>(at / row);
    const int rows = std::min(static_cast<int>(kBand / row) + 1, height - top);
    std::string band(rows * row, '\xff');
    for (int y = 0; y < rows; ++y) to_rgba(picture, area.x, area.y + top + y, width, &band[y * row]);
    return sink.write(&band[at % row], std::min(size, band.size() - at % row));
  };
  response.set_content_provider(std::size_t{4} * width * height, kBytes, send_band);
}

void send_file(httplib::Response& response, std::span<const std::uint8_t> bytes,
               const std::string& extension) {
  response.set_header("File-Extension", extension);
  send_bytes(response, {bytes.begin(), bytes.end()}, kBytes);
}

void send_page(httplib::Response& response, const std::string& name) {
  static const std::map<std::string, std::string> kFiles{
#include "page_files.inc"
  };
  static const std::map<fs::path, std::string> kTypes{
      {".css", "text/css"}, {".html", "text/html"}, {".js", "text/javascript"}, {".svg", "image/svg+xml"}};
  if (!kFiles.contains(name)) throw Refusal(Status::kNotFound, "there is no such page");
  send_bytes(response, kFiles.at(name), kTypes.at(fs::path(name).extension()) + "; charset=utf-8");
}

}  // namespace evenlight::web
