// The C++ and C calls that bench/interfaces.py times. Options are names and values in turn, and then null.
#include <fstream>
#include <sstream>

#include "evenlight/evenlight.h"
#include "evenlight/evenlight_c.h"

namespace {

using Options = const char* const*;
namespace fs = std::filesystem;

evenlight::Settings settings_of(Options options) {
  evenlight::Settings settings;
  for (; *options != nullptr; options += 2) settings.set(options[0], options[1]);
  return settings;
}

std::string bytes_of(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

void check(evenlight_status status) {
  if (status != EVENLIGHT_OK) throw std::runtime_error(evenlight_last_error());
}

auto corrector_of(Options options) {
  evenlight_corrector* corrector = nullptr;
  check(evenlight_corrector_new(options, &corrector));
  return std::unique_ptr<evenlight_corrector, void (*)(evenlight_corrector*)>(corrector,
                                                                              evenlight_corrector_free);
}

}  // namespace

extern "C" {

EVENLIGHT_EXPORT void cpp_pixels(Options options, const void* pixels, int width, int height, void* out) {
  evenlight::Corrector(settings_of(options)).correct({.data = pixels, .width = width, .height = height}, out);
}

EVENLIGHT_EXPORT void cpp_light(Options options, const void* pixels, int width, int height) {
  const evenlight::Corrector corrector(settings_of(options));
  static_cast<void>(corrector.estimate({.data = pixels, .width = width, .height = height}));
}

EVENLIGHT_EXPORT void cpp_files(Options options, const char* folder, const char* out) {
  for (const evenlight::Result& result : evenlight::Shoot({folder}, out, settings_of(options)).correct()) {
    if (result.error) throw evenlight::Error(*result.error);
  }
}

EVENLIGHT_EXPORT void cpp_estimate(Options options, const char* folder, const char* /*out*/) {
  const evenlight::Shoot shoot(evenlight::find_photos({folder}), settings_of(options));
  for (std::size_t i = 0; i < shoot.size(); ++i) {
    const auto photo = evenlight::Photo::open(shoot.job(i).input);
    summarise(shoot.corrector(i).estimate(photo), photo.overview());
  }
}

EVENLIGHT_EXPORT void cpp_bytes(Options options, const char* folder, const char* /*out*/) {
  const evenlight::Corrector corrector(settings_of(options));
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const std::string bytes = bytes_of(file);
    auto photo =
        evenlight::Photo::decode({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    corrector.correct(photo);
    static_cast<void>(photo.encode(corrector.settings().save));
  }
}

EVENLIGHT_EXPORT void c_pixels(Options options, const void* pixels, int width, int height, void* out) {
  const evenlight_image image{.data = pixels, .width = width, .height = height, .channels = 3};
  check(evenlight_correct(corrector_of(options).get(), &image, out, 0));
}

EVENLIGHT_EXPORT void c_files(Options options, const char* folder, const char* out) {
  const auto corrector = corrector_of(options);
  fs::create_directory(out);
  for (const evenlight::Job& job : evenlight::make_plan({folder}, out, settings_of(options).save).jobs)
    check(evenlight_correct_file(corrector.get(), job.input.c_str(), job.output.c_str()));
}

EVENLIGHT_EXPORT void c_bytes(Options options, const char* folder, const char* /*out*/) {
  const auto corrector = corrector_of(options);
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const std::string bytes = bytes_of(file);
    evenlight_bytes out{};
    check(evenlight_correct_bytes(corrector.get(), bytes.data(), bytes.size(), &out));
    evenlight_bytes_free(&out);
  }
}
}
