#include "tests/support.h"

#include <ATen/Parallel.h>

#include <cstdlib>

#include "evenlight/error.h"

namespace evenlight::training {

void InFolder::SetUp() {
  std::string name = testing::TempDir() + "evenlight-training-XXXXXX";
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  folder = name;
  at::set_num_threads(1);
  torch::manual_seed(0);
}

void InFolder::TearDown() { std::filesystem::remove_all(folder); }

DataOptions InFolder::small_data() const {
  constexpr std::int64_t kCount = 60;
  const Tensor none = made_up_pictures(0, 32);
  const Tensor lights = torch::tensor({1.3F, 1.F, .5F}).expand({kCount, 3});
  write_pack(folder / "data.pack",
             {made_up_pictures(kCount, 32), lights, made_up_pictures(kCount, 32),
              torch::full({kCount}, kOutdoor), torch::ones({kCount}), none, none},
             95);
  return {folder / "data.pack", folder / "rooms", 8, {32, 2}};
}

Tensor made_up_pictures(std::int64_t count, std::int64_t side) {
  const Tensor colours = torch::rand({count, 3, 8, 8}) * .1;
  return bytes_of_codes(stretch(colours + torch::rand({count, 1, 8, 8}) * .5 + .2, {side, side}));
}

void write_text(const Path& path, const std::string& text) {
  write_file(path, Bytes(text.begin(), text.end()));
}

double largest_difference(const Tensor& a, const Tensor& b) {
  return (a.to(torch::kFloat) - b.to(torch::kFloat)).abs().max().item<double>();
}

testing::AssertionResult fails_with(const std::function<void()>& action, const std::string& words) {
  try {
    action();
  } catch (const Error& error) {
    if (std::string(error.what()).find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message was: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace evenlight::training
