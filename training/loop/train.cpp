#include "loop/train.h"

#include <chrono>
#include <iomanip>

#include "evenlight/error.h"
#include "loop/average.h"
#include "loop/checkpoint.h"
#include "loop/gradients.h"
#include "loop/optimiser.h"
#include "loop/pool.h"
#include "loop/validation.h"

namespace evenlight::training {
namespace {

constexpr double kSecondsBetweenLines = 20;

/// A short warm-up, a plateau, and a straight line down to almost nothing.
double schedule(double done, std::int64_t steps) {
  const double warm = std::max(done / .02, static_cast<double>(steps) / 200);
  return std::min({warm + .01, 1., (1 - done) / .7 + .005});
}

Path checkpoint_in(const RunOptions& options) { return options.folder / "checkpoint.safetensors"; }

Metadata settings_of(Method& method, const RunOptions& options) {
  Metadata settings = method.network().to_weights().metadata;
  settings.merge(method.settings());
  settings.insert({{"from", options.from.string()},
                   {"batch", c10::str(options.batch)},
                   {"rate", c10::str(options.rate)},
                   {"decay", c10::str(options.decay)},
                   {"optimiser", options.optimiser},
                   {"seed", c10::str(options.seed)}});
  return settings;
}

Tensors state_of(const Method& method, const Optimiser& optimiser, const Average& average) {
  Tensors state = optimiser.state();
  state.insert(average.state().begin(), average.state().end());
  for (const auto& item : method.named_parameters()) state[item.key()] = item.value();
  for (const auto& item : method.named_buffers()) state[item.key()] = item.value();
  return state;
}

class Run {
 public:
  /// `start` is the checkpoint to resume, or else the weights to start from, if there are any.
  Run(Method& method, const RunOptions& options, const TensorFile& start, torch::Device device,
      std::ostream& log)
      : method_(method),
        options_(options),
        device_(device),
        log_(log),
        optimiser_(method, options.optimiser == "muon", options.decay),
        average_(method),
        checkpoint_(checkpoint_in(options), settings_of(method, options),
                    state_of(method, optimiser_, average_)) {
    if (std::filesystem::exists(checkpoint_in(options))) {
      progress_ = checkpoint_.restore(start, method.later_layers());
      log << "resuming at " << samples() << " samples" << '\n';
    } else if (!options.from.empty()) {
      method.start_from(start);
      average_.update(0);
    }
    std::filesystem::create_directories(options.folder);
  }

  /// Scenes are loaded only now, so that a bad file is reported before any room is rendered.
  void finish(const DataOptions& data) {
    if (done() < 1) spend_budget(load_scenes(data, method_.recipe(), device_));
    save();
    log_ << "wrote " << (options_.folder / "weights.safetensors").string() << '\n';
  }

 private:
  void spend_budget(const SplitScenes& scenes) {
    log_ << "training on " << device_ << (options_.bfloat16 ? " in bfloat16" : " in float32");
    for (int i = 0; i < kSources; ++i)
      log_ << ", " << kSourceNames[i] << ' ' << scenes.training.stock().sizes()[i];
    log_ << '\n';
    make_batch(scenes.validation, method_.recipe(),
               1);  // fails now, not hours in, if there are no such scenes
    if (progress_.steps == 0 && !options_.from.empty()) record(scenes.validation);
    if (options_.pool > 0) pool_.emplace(scenes.training, method_.recipe(), options_.pool);
    const auto start = std::chrono::steady_clock::now();
    const double earlier = progress_.seconds;
    double saved = earlier;
    double reported = earlier;
    while (done() < 1) {
      const std::int64_t before = validations_due();
      step(scenes.training);
      progress_.seconds =
          earlier + std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      const bool validates = validations_due() > before;
      if (validates) record(scenes.validation);
      if (validates || progress_.seconds >= saved + options_.checkpoint_seconds) {
        save();
        saved = progress_.seconds;
      }
      if (validates || progress_.seconds >= reported + kSecondsBetweenLines) {
        report();
        reported = progress_.seconds;
      }
    }
  }

  [[nodiscard]] std::int64_t samples() const { return progress_.steps * options_.batch; }

  [[nodiscard]] double done() const {
    const double by_time = options_.minutes > 0 ? progress_.seconds / (60 * options_.minutes) : 0;
    const double by_count =
        options_.samples > 0 ? static_cast<double>(samples()) / static_cast<double>(options_.samples) : 0;
    return std::min(std::max(by_time, by_count), 1.);
  }

  [[nodiscard]] std::int64_t validations_due() const {
    return static_cast<std::int64_t>(done() * static_cast<double>(options_.validations));
  }

  void step(const Scenes& scenes) {
    // Seeding each step leaves no generator state to save. The CPU's generator uses only 32 bits of a seed.
    torch::manual_seed(rooms::hash(rooms::hash(options_.seed) + static_cast<std::uint32_t>(progress_.steps)));
    const Batch batch =
        pool_ ? pool_->draw(options_.batch) : make_batch(scenes, method_.recipe(), options_.batch);
    const Tensor loss = find_gradients(method_, batch, options_.bfloat16);
    optimiser_.step(options_.rate * schedule(done(), progress_.steps),
                    options_.bfloat16 ? torch::kBFloat16 : torch::kFloat);
    // A batch norm's statistics fit the live weights only.
    average_.update(method_.takes_samples_apart() ? progress_.steps : 0);
    ++progress_.steps;
    // Kept on the device, so that a GPU is not made to wait at every step.
    recent_loss_ = recent_loss_.defined() ? recent_loss_.lerp(loss, .02) : loss;
  }

  void record(const Scenes& scenes) {
    std::string header = "samples,seconds";
    std::string row = c10::str(samples(), ",", std::lround(progress_.seconds));
    const Figures figures = average_.with(
        [&] { return validate(method_, scenes, options_.validation_samples, options_.bfloat16); });
    log_ << "validation at " << samples() << " samples:" << describe(figures) << '\n';
    for (const auto& [name, value] : figures) {
      header += "," + name;
      row += c10::str(",", value);
    }
    // A run that a later release resumes may have other figures.
    if (progress_.curve.find(header + '\n') == std::string::npos) progress_.curve += header + '\n';
    progress_.curve += row + '\n';
  }

  void report() const {
    log_ << std::fixed << std::setprecision(0) << std::setw(3) << 100 * done() << "%  " << samples()
         << " samples  " << progress_.seconds << " s  loss " << std::setprecision(3)
         << recent_loss_.item<double>();
    if (pool_) log_ << "  made " << pool_->made();
    log_ << '\n';
  }

  void save() const {
    TensorFile weights = average_.with([&] { return method_.network().to_weights(); });
    for (const auto& [name, tensor] : weights.tensors) {
      if (tensor.isfinite().all().item<bool>()) continue;
      throw Error(Error::Code::kInvalidArgument,
                  "training diverged, so nothing more was saved; try a lower --rate");
    }
    checkpoint_.save(progress_);
    weights.metadata["samples"] = std::to_string(samples());
    write_tensor_file(options_.folder / "weights.safetensors", weights);
    write_file(options_.folder / "curve.csv", Bytes(progress_.curve.begin(), progress_.curve.end()));
  }

  Method& method_;
  const RunOptions& options_;
  torch::Device device_;
  std::ostream& log_;
  Optimiser optimiser_;
  Average average_;
  Checkpoint checkpoint_;
  Progress progress_;
  Tensor recent_loss_;
  std::optional<Pool> pool_;
};

}  // namespace

void train(const MakeMethod& make_method, const DataOptions& data, const RunOptions& options,
           torch::Device device, std::ostream& log) {
  if (options.minutes <= 0 && options.samples <= 0) {
    throw Error(Error::Code::kInvalidArgument, "a run needs a budget: --minutes or --samples");
  }
  TensorFile start;
  if (std::filesystem::exists(checkpoint_in(options))) {
    start = Checkpoint::read(checkpoint_in(options));
  } else if (!options.from.empty()) {
    start = read_tensor_file(options.from);
  }
  torch::manual_seed(options.seed);
  const std::shared_ptr<Method> method = make_method();
  method->adopt(start.metadata);
  method->to(device);
  Run(*method, options, start, device, log).finish(data);
}

void compare(const MakeMethod& make_method, const std::vector<Path>& weights, const DataOptions& data,
             const RunOptions& options, torch::Device device, std::ostream& log) {
  std::vector<std::shared_ptr<Method>> methods;
  for (const Path& path : weights) {
    const TensorFile file = read_tensor_file(path);
    methods.push_back(make_method());
    methods.back()->adopt(file.metadata);
    methods.back()->to(device);
    methods.back()->start_from(file);
  }
  const Scenes scenes = load_validation_scenes(data, methods.front()->recipe(), device);
  for (std::size_t i = 0; i < methods.size(); ++i) {
    log << weights[i].string() << ':'
        << describe(validate(*methods[i], scenes, options.validation_samples, options.bfloat16)) << '\n';
  }
}

}  // namespace evenlight::training
