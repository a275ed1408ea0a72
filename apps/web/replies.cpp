#include "replies.h"

#include <fstream>

#include "refusal.h"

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

}  // namespace

void send_json(httplib::Response& response, const Json& value) {
  send_bytes(response, value.dump(-1, ' ', false, Json::error_handler_t::replace), "application/json");
}

void send_picture(httplib::Response& response, const Image& picture) {
  const std::size_t count = std::size_t{1} * picture.width * picture.height;
  const int channels = picture.channels;
  std::string rgba(4 * count, '\xff');
  const std::uint8_t* from = picture.row(0);
  char* to = rgba.data();
  if (channels == 4) {
    std::memcpy(to, from, 4 * count);
  } else {
    for (std::size_t i = 0; i < count; ++i) std::memcpy(to + 4 * i, from + 3 * i, 3);
  }
  response.set_header("Picture-Width", std::to_string(picture.width));
  send_bytes(response, std::move(rgba), kBytes);
}

void send_file(httplib::Response& response, const fs::path& path) {
  std::string bytes(fs::file_size(path), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size())))
    throw Refusal(Status::kFailed, path.string() + ": could not be read back");
  response.set_header("File-Extension", path.extension());
  send_bytes(response, std::move(bytes), kBytes);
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
