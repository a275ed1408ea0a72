#include "support.h"

#include <algorithm>
#include <fstream>
#include <random>

#include "colour/transfer.h"
#include "image/colour_space.h"
#include "image/samples.h"

namespace evenlight {
namespace {

// The largest and the mean.
std::pair<double, double> differences(const ImageView& a, const ImageView& b) {
  if (a.width != b.width || a.height != b.height || a.channels != b.channels) return {INFINITY, INFINITY};
  double largest = 0;
  double sum = 0;
  for (int y = 0; y < a.height; ++y) {
    for (int i = 0; i < a.width * a.channels; ++i) {
      const double difference = 255. * std::abs(1. * value_at(a, 0, y, i) - value_at(b, 0, y, i));
      largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
      sum += difference;
    }
  }
  return {largest, sum / a.width / a.height / a.channels};
}

}  // namespace

fs::path programs() { return fs::read_symlink("/proc/self/exe").parent_path(); }

Image paint(int width, int height, const std::function<Vec3(double, double)>& colour, Sample sample,
            int channels) {
  Image image(width, height, channels, sample);
  with_type(sample, [&]<typename T>(T) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const Vec3 linear = colour((x + 0.5) / width, (y + 0.5) / height);
        for (int c = 0; c < channels; ++c) {
          const double code = c < image.colours() ? linear_to_srgb(std::clamp(linear[c], 0., 1.)) : 1;
          image.row<T>(y)[x * channels + c] =
              static_cast<T>(code * kWhite<T> + (std::is_integral_v<T> ? 0.5 : 0));
        }
      }
    }
  });
  return image;
}

Vec3 wall(double x, double y, int seed) {
  std::minstd_rand random(static_cast<unsigned>(static_cast<int>(x * 12) * 7919 +
                                                static_cast<int>(y * 8) * 104729 + seed * 31337) *
                          2654435761U);
  const auto next = [&] { return static_cast<double>(random() % 1000) / 1000; };
  const bool inside = std::fmod(x * 12, 1) > next() * 0.5 && std::fmod(y * 8, 1) > next() * 0.5;
  if (!inside || next() < 0.5) return kOnes * (0.55 - 0.2 * y);
  return Vec3{next(), next(), next()} * 0.3 + kOnes * (0.02 + 0.2 * next());
}

Vec3 lit_wall(double x, double y, int seed) {
  return wall(x, y, seed) * (Vec3{1.2, 0.8, 0.4} * (1 - x) + Vec3{0.7, 0.85, 1.15} * x);
}

Image room(int width, int height, Sample sample, int channels) {
  return paint(width, height, [](double x, double y) { return lit_wall(x, y); }, sample, channels);
}

Light random_light(int width, int height, int seed, float size) {
  std::mt19937 random(seed);
  std::vector<Light::Cell> cells(static_cast<std::size_t>(width) * height);
  for (Light::Cell& cell : cells) {
    for (float& value : cell) value = std::uniform_real_distribution(-size, size)(random);
  }
  return {width, height, cells};
}

Image applied(const Light& light, const ImageView& image) {
  Image out = Image::like(image);
  apply(light, image, out.row(0), out.row_bytes());
  return out;
}

Image corrected(const ImageView& image, const MethodOptions& method) {
  return applied(Estimator(method).estimate(image), image);
}

Vec3 codes_at(const ImageView& image, int x, int y) {
  return {value_at(image, x, y, 0), value_at(image, x, y, 1), value_at(image, x, y, 2)};
}

Vec3 linear_at(const ImageView& image, int x, int y) {
  const Profile& profile = profile_of(image);
  Vec3 value = codes_at(image, x, y);
  for (int c = 0; c < 3; ++c) value[c] = profile.curve(c).to_linear(value[c]);
  return kWideToSrgb * (profile.to_wide() * value);
}

double largest_difference(const ImageView& a, const ImageView& b) { return differences(a, b).first; }
double mean_difference(const ImageView& a, const ImageView& b) { return differences(a, b).second; }

Bytes load(const fs::path& path) {
  Bytes bytes(fs::file_size(path));
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

void store(const fs::path& path, ByteSpan bytes) { store(path, text_of(bytes)); }

void store(const fs::path& path, std::string_view text) {
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << text;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

InFolder::InFolder() {
  std::string name = fs::temp_directory_path() / "evenlight-XXXXXX";
  root_ = mkdtemp(name.data());
  fs::create_directory(root_ / "work");
  fs::current_path(root_ / "work");
}

InFolder::~InFolder() {
  fs::current_path(root_.parent_path());
  fs::remove_all(root_);
}

Outcome InFolder::run(const std::string& command) const {
  store(root_ / "script",
        "PATH='" + programs().string() + "':'" EVENLIGHT_SOURCE "/.deps/test/bin':$PATH\n" + command);
  const int status = std::system("bash ../script >../out 2>../err </dev/null");
  return {WEXITSTATUS(status), std::string(text_of(load(root_ / "out"))),
          std::string(text_of(load(root_ / "err")))};
}

std::string InFolder::must(const std::string& command) const {
  const Outcome outcome = run("set -eo pipefail\n" + command);
  EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.err;
  return outcome.out;
}

std::vector<std::string> InFolder::files_in(const fs::path& folder) {
  std::vector<std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_directory()) files.push_back(entry.path().lexically_relative(folder));
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace evenlight
