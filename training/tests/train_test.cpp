#include "loop/train.h"

#include <sstream>

#include "loop/gradients.h"
#include "loop/pool.h"
#include "loop/precision.h"
#include "methods/blend.h"
#include "methods/field.h"
#include "methods/gan.h"
#include "networks/field_net.h"
#include "paths.h"
#include "tests/support.h"

namespace evenlight::training {
namespace {

class Training : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    data = small_data();
    options = {.folder = folder / "run",
               .samples = 480,
               .batch = 8,
               .validations = 1,
               .validation_samples = 4,
               .bfloat16 = has_bfloat16(torch::kCPU)};
  }

  void run(const MakeMethod& make) const {
    std::ostringstream log;
    train(make, data, options, torch::kCPU, log);
  }

  [[nodiscard]] Path weights() const { return options.folder / "weights.safetensors"; }

  /// The loss of the exported weights on scenes that were not trained on, as a share of an untrained
  /// network's.
  double loss_left(const MakeMethod& make) const {
    run(make);
    const std::shared_ptr<Method> method = make();
    method->eval();
    const Batch batch =
        make_batch(load_scenes(data, method->recipe(), torch::kCPU).validation, method->recipe(), 64);
    const auto before = method->loss(batch).item<double>();
    method->network().from_weights(read_tensor_file(weights()));
    return method->loss(batch).item<double>() / before;
  }

  DataOptions data;
  RunOptions options;
};

std::shared_ptr<Method> small_gan() { return gan_method({.side = 32, .width = 8, .discriminator_width = 2}); }

std::shared_ptr<Method> field() { return field_method({}); }

TEST_F(Training, LowersTheLossOfField) { EXPECT_LT(loss_left(field), .8); }

TEST_F(Training, APoolKeepsEachSampleWhole) {
  const Recipe recipe{.side = 32};
  Pool pool(load_scenes(data, recipe, torch::kCPU).training, recipe, 20);
  while (pool.made() < 60) {
    const Batch batch = pool.draw(12);
    ASSERT_EQ(batch.truth.sizes(), torch::IntArrayRef({12, 3, 32, 32}));
    ASSERT_EQ(batch.is_raw.scalar_type(), torch::kBool);
    ASSERT_LT(largest_difference(batch.features, features(batch.picture, batch.is_raw)), .02);
  }
}

TEST_F(Training, LowersTheLossOfBlendFromAPool) {
  options.pool = 64;
  options.rate = 6e-3;
  EXPECT_LT(loss_left([] { return blend_method({.shape = {"tds", 4}, .patch = 32}); }), .9);
}

TEST_F(Training, ABatchInPartsHasTheGradientsOfTheWhole) {
  const std::shared_ptr<Method> method = field();
  const Batch batch =
      make_batch(load_scenes(data, method->recipe(), torch::kCPU).training, method->recipe(), 33);
  method->loss(batch).backward();
  const Tensor weight = method->named_parameters()["net.stem.weight"];
  const Tensor whole = weight.grad().clone();
  find_gradients(*method, batch, false);
  EXPECT_LT(largest_difference(weight.grad(), whole), whole.abs().max().item<double>() / 1000);
}

TEST_F(Training, ACheckpointFromBeforeTheJudgeResumes) {
  options.samples = 8;
  options.from = folder / "early.safetensors";
  write_tensor_file(options.from, FieldNet(Metadata{{"version", "2"}}).to_weights());
  run(field);
  const Tensors before = read_tensor_file(weights()).tensors;
  const Path path = options.folder / "checkpoint.safetensors";
  TensorFile old = read_tensor_file(path);
  old.metadata["version"] = "1";
  std::erase_if(old.tensors, [](const auto& item) {
    return std::ranges::any_of(
        std::array{"judge.", "verdict.", "meaning.", "average."},
        [&](const char* layer) { return item.first.find(layer) != std::string::npos; });
  });
  write_tensor_file(path, old);
  run(field);
  EXPECT_TRUE(read_tensor_file(weights())
                  .tensors.at("down.2.first.conv.weight")
                  .equal(before.at("down.2.first.conv.weight")));
  options.samples = 16;
  run(field);
  EXPECT_EQ(read_tensor_file(weights()).number("samples"), 16);

  old.tensors.erase("net.stem.weight");
  write_tensor_file(path, old);
  EXPECT_TRUE(fails_with([&] { run(field); }, "net.stem.weight of shape"));
}

TEST_F(Training, LowersTheLossOfBlend) {
  options.rate = 6e-3;
  EXPECT_LT(loss_left([] { return blend_method({.shape = {"tds", 4}, .patch = 32}); }), .8);
}

TEST_F(Training, LowersTheLossOfGan) {
  options.rate = 1e-2;
  EXPECT_LT(loss_left(small_gan), .8);
}

TEST_F(Training, LowersTheLossOfTheSelector) {
  // A random generator's maps are uneven, so its consensuses differ.
  const SelectorOptions selector{EVENLIGHT_ROOT "/tests/data/gan-vectors.safetensors", 2};
  options.rate = 3e-3;
  EXPECT_LT(loss_left([&] { return selector_method(selector); }), .8);
}

TEST_F(Training, EachSwitchOfBlendChangesTheLoss) {
  const auto loss = [&](const BlendOptions& switches) {
    torch::manual_seed(1);
    const std::shared_ptr<Method> method = blend_method(switches);
    const Scenes scenes = load_scenes(data, method->recipe(), torch::kCPU).training;
    return method->loss(make_batch(scenes, method->recipe(), 2)).item<double>();
  };
  const GridShape shape{"tfdcs", 2};
  const double plain = loss({.shape = shape});
  EXPECT_EQ(loss({.shape = shape}), plain);
  EXPECT_LT(loss({.shape = shape, .smoothness = 0}), plain);
  EXPECT_GT(loss({.shape = shape, .colour_weight = 1}), plain);
  EXPECT_NE(loss({.shape = shape, .shuffle = true}), plain);
  EXPECT_NE(loss({.shape = {"tfdcs", 2, true}}), plain);
  for (const int patch : {128, 256}) EXPECT_GT(loss({.shape = shape, .patch = patch}), 0);
}

TEST_F(Training, ThePapersFullSizeGanTakesAStep) {
  options.samples = options.batch = options.validation_samples = 1;
  options.optimiser = "adam";
  run([] { return gan_method({.side = 224, .width = 64, .discriminator_width = 64}); });
  EXPECT_GT(read_tensor_file(weights()).tensors.at("down.6.conv.bias").count_nonzero().item<int>(), 0);
  EXPECT_EQ(read_tensor_file(weights()).tensors.at("down.6.conv.weight").sizes(),
            torch::IntArrayRef({512, 512, 4, 4}));
}

TEST_F(Training, ATimeBudgetEndsTheRun) {
  options.samples = 0;
  options.minutes = 1e-9;
  run(small_gan);
  EXPECT_EQ(read_tensor_file(weights()).number("samples"), options.batch);
}

TEST_F(Training, TheSeedDecidesTheWeights) {
  options.samples = 16;
  const auto result = [&](const std::string& name, std::uint32_t seed) {
    options.folder = folder / name;
    options.seed = seed;
    run(small_gan);
    return read_file(weights());
  };
  const Bytes first = result("a", 1);
  EXPECT_TRUE(result("b", 1) == first);
  EXPECT_FALSE(result("c", 2) == first);
}

TEST_F(Training, ACheckpointIsNeverReplacedByAnotherRunOrADivergedOne) {
  options.samples = 8;
  run(small_gan);
  const Path path = options.folder / "checkpoint.safetensors";
  Bytes saved = read_file(path);
  options.seed = 1;
  EXPECT_TRUE(fails_with([&] { run(small_gan); }, "its seed is '0', not '1'"));
  EXPECT_TRUE(read_file(path) == saved);

  saved.resize(saved.size() / 2);
  write_file(path, saved);
  EXPECT_TRUE(fails_with([&] { run(small_gan); }, "name another folder with --run"));
  EXPECT_TRUE(read_file(path) == saved);

  options.folder = folder / "wild";
  options.rate = 1e12;
  EXPECT_TRUE(fails_with([&] { run(small_gan); }, "diverged"));
  EXPECT_TRUE(std::filesystem::is_empty(options.folder));
}

}  // namespace
}  // namespace evenlight::training
