// evenlight-train: the command line. docs/training.md is its manual.
#include <ATen/Parallel.h>
#include <malloc.h>
#include <torch/cuda.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "data/folders.h"
#include "data/picture_file.h"
#include "evenlight/error.h"
#include "loop/precision.h"
#include "loop/train.h"
#include "methods/blend.h"
#include "methods/field.h"
#include "methods/gan.h"
#include "networks/backbone.h"
#include "networks/vectors.h"
#include "samples/meanings.h"
#include "samples/trust.h"

namespace evenlight::training {
namespace {

CLI::Range at_least(int lowest) { return {lowest, std::numeric_limits<int>::max()}; }

/// Where the work is done, and on what data.
struct Machine {
  std::string device_name = "auto";
  int threads = 0;
  DataOptions data;

  void add_options(CLI::App& command) {
    command.add_option("--device", device_name)->check(CLI::IsMember({"auto", "cpu", "cuda"}));
    command.add_option("--threads", threads, "CPU threads; 0 is all")->check(at_least(0));
    command.add_option("--pack", data.pack, "The training pictures");
    command.add_option("--rooms", data.rooms, "Rooms to render")->check(at_least(0));
    command.add_option("--first-room", data.first_room, "The number of the first, to go on with fresh ones")
        ->check(CLI::Range(0, 900'000'000));
    command.add_option("--room-side", data.quality.side, "Their size in pixels")->check(CLI::Range(8, 4096));
    command.add_option("--room-paths", data.quality.paths, "Light paths for each pixel")->check(at_least(1));
    command.add_option("--room-cache", data.room_cache, "Where rooms are kept for other runs; '' keeps none");
  }

  [[nodiscard]] torch::Device start() const {
    if (threads > 0) at::set_num_threads(threads);
    if (device_name == "cpu") return torch::kCPU;
    if (torch::cuda::is_available()) {
      at::globalContext().setBenchmarkCuDNN(true);
      return torch::kCUDA;
    }
    if (device_name == "cuda") throw Error(Error::Code::kInvalidArgument, "LibTorch finds no CUDA device");
    return torch::kCPU;
  }
};

/// The caller adds the method's own options, which `make` reads.
CLI::App& add_trainer(CLI::App& app, const std::string& name, const std::string& summary,
                      const RunOptions& defaults, const MakeMethod& make) {
  const auto machine = std::make_shared<Machine>();
  const auto run = std::make_shared<RunOptions>(defaults);
  CLI::App& command = *app.add_subcommand(name, summary);
  command.add_option("--run", run->folder,
                     "The folder for weights, curve and checkpoint; a run in it is resumed");
  command.add_option("--minutes", run->minutes, "Time budget, after loading; 30 if there is no other")
      ->check(CLI::PositiveNumber);
  command.add_option("--samples", run->samples, "Budget in samples")->check(CLI::PositiveNumber);
  command.add_option("--from", run->from, "Weights to start with");
  command.add_option("--seed", run->seed);
  command.add_option("--batch", run->batch)->check(at_least(1));
  command.add_option("--optimiser", run->optimiser)->check(CLI::IsMember({"muon", "adam"}));
  command.add_option("--rate", run->rate, "The highest learning rate")->check(CLI::PositiveNumber);
  command.add_option("--decay", run->decay, "Weight decay")->check(CLI::NonNegativeNumber);
  command.add_option("--validations", run->validations, "How many, evenly spaced")->check(at_least(1));
  command.add_option("--validation-samples", run->validation_samples)->check(at_least(1));
  command.add_option("--checkpoint-seconds", run->checkpoint_seconds)->check(CLI::NonNegativeNumber);
  const CLI::Option* pool =
      command.add_option("--pool", run->pool, "Samples to keep and draw from; on a GPU the default is 16384")
          ->check(at_least(0));
  const auto rivals = std::make_shared<std::vector<Path>>();
  command.add_option("--validate", *rivals, "Train nothing: print the validation figures of these weights");
  const CLI::Option* float32 =
      command.add_flag("--float32")->description("Do not use bfloat16 where the device has it");
  machine->add_options(command);
  command.callback([=] {
    const torch::Device device = machine->start();
    run->bfloat16 = !*float32 && has_bfloat16(device);
    if (!*pool && device.is_cuda()) run->pool = 16384;
    if (!rivals->empty()) {
      compare(make, *rivals, machine->data, *run, device, std::cout);
      return;
    }
    if (run->minutes == 0 && run->samples == 0) run->minutes = 30;
    train(make, machine->data, *run, device, std::cout);
  });
  return command;
}

void add_field(CLI::App& app) {
  const auto options = std::make_shared<FieldOptions>();
  add_trainer(app, "field", "Train the default method", {.folder = "runs/field"},
              [=] { return field_method(*options); })
      .add_option("--mix", options->mix,
                  "The shares of measured scenes, photos, rooms, pairs, events and cleaned photos")
      ->delimiter(',')
      ->check(CLI::NonNegativeNumber);
}

void add_blend(CLI::App& app) {
  const auto options = std::make_shared<BlendOptions>();
  CLI::App& command = add_trainer(
      app, "blend", "Train the GridNet that blends presets",
      {.folder = "runs/blend", .batch = 16, .rate = 3e-3, .validations = 4, .validation_samples = 120},
      [=] { return blend_method(*options); });
  command.add_option("--presets", options->shape.presets)->check(CLI::IsMember({"tds", "tfdcs"}));
  command.add_option("--patch", options->patch, "The paper tries 64, 128 and 256")
      ->check(CLI::Range(16, 384));
  command.add_option("--width", options->shape.width, "Channels of the top row")->check(CLI::Range(1, 64));
  command.add_option("--smoothness", options->smoothness, "Weight of the smoothness loss; the paper has 100")
      ->check(CLI::NonNegativeNumber);
  command
      .add_option("--colour-weight", options->colour_weight, "Weight of an angular loss; the paper has none")
      ->check(CLI::NonNegativeNumber);
  command.add_flag("--shuffle", options->shuffle, "Shuffle the presets at every step");
  command.add_flag("--linear", options->shape.linear, "Blend linear values, not sRGB codes");
}

void add_gan(CLI::App& app) {
  const auto options = std::make_shared<GanOptions>();
  CLI::App& command = add_trainer(app, "gan", "Train the light-map GAN", {.folder = "runs/gan", .rate = 8e-3},
                                  [=] { return gan_method(*options); });
  command.add_option("--side", options->side, "Of the thumbnail; the paper has 224")
      ->check(CLI::Range(32, 1024));
  command.add_option("--width", options->width, "Of the generator; the paper has 64")
      ->check(CLI::Range(1, 128));
  command.add_option("--discriminator-width", options->discriminator_width, "The paper has 64")
      ->check(CLI::Range(1, 128));
  command.add_option("--l1-weight", options->l1_weight, "Against the adversarial loss; the paper has 100")
      ->check(CLI::NonNegativeNumber);
}

void add_selector(CLI::App& app) {
  const auto options =
      std::make_shared<SelectorOptions>(SelectorOptions{.generator = "runs/gan/weights.safetensors"});
  CLI::App& command =
      add_trainer(app, "gan-selector", "Train the network that picks a generator's consensus",
                  {.folder = "runs/gan-selector", .rate = 1e-3}, [=] { return selector_method(*options); });
  command.add_option("--generator", options->generator, "Its weights");
  command.add_option("--width", options->width, "The paper has 64")->check(CLI::Range(1, 128));
}

/// How `pack` and `clean` end.
struct Packing {
  Path out = DataOptions().pack;
  Path teacher;
  int quality = 95;

  void add_options(CLI::App& command) {
    command.add_option("-o,--out", out);
    command.add_option("--teacher", teacher, "Field weights that take the cast out of photos");
    command.add_option("--quality", quality, "Of the JPEG compression")->check(CLI::Range(1, 100));
  }

  [[nodiscard]] std::shared_ptr<FieldNet> load_teacher() const {
    return teacher.empty() ? nullptr : FieldNet::load(read_tensor_file(teacher));
  }

  void write(const Pack& pack) const {
    write_pack(out, pack, quality);
    std::cout << "wrote " << out.string() << ": " << pack.measured.size(0) << " measured scenes, "
              << pack.photos.size(0) << " photos (" << pack.repeats.count_nonzero().item<std::int64_t>()
              << " trusted), " << pack.before.size(0) << " pairs, " << pack.events.pictures.size(0)
              << " events\n";
  }
};

void add_pack(CLI::App& app) {
  struct Options : Packing {
    Folders folders;
    Path backbone;
    int side = 192;
    bool as_is = false;
  };
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("pack", "Turn folders of pictures into one file");
  CLI::App& folders = *command.add_option_group("Folders")->require_option(1, 0);
  folders.add_option("--measured", options->folders.measured, "Balanced scenes, with lights.csv");
  folders.add_option("--photos", options->folders.photos, "Finished photos");
  folders.add_option("--pairs", options->folders.pairs, "Folders that hold before/ and after/");
  folders.add_option("--cards", options->folders.cards, "Pictures with a grey card, with cards.csv");
  folders.add_option("--events", options->folders.events, "Photos as shot, with edits.csv");
  command.add_option("--validation-events", options->folders.validation_events, "The same, never trained on");
  command.add_option("--sensors", options->folders.sensors, "Cameras' spectral sensitivities")
      ->check(CLI::ExistingDirectory);
  options->add_options(command);
  command.add_flag("--as-is", options->as_is, "Trust every photo, and leave the rest to `clean`")
      ->excludes("--teacher");
  command.add_option("--backbone", options->backbone, "DINOv2's weights, which tell what the photos show");
  command.add_option("--side", options->side, "Largest size to keep, in pixels")->check(CLI::Range(16, 1024));
  command.callback([=] {
    const std::shared_ptr<FieldNet> teacher = options->load_teacher();
    const TensorFile backbone =
        options->backbone.empty() ? TensorFile() : read_tensor_file(options->backbone);
    Pack pack = read_folders(options->folders, options->side);
    if (!options->backbone.empty() && pack.photos.size(0) > 0)
      add_meanings(pack, describe_pictures(backbone, pack.photos));
    if (!options->as_is) keep_trusted_photos(pack, teacher.get());
    options->write(pack);
  });
}

void add_clean(CLI::App& app) {
  const auto options = std::make_shared<Packing>();
  const auto source = std::make_shared<Path>();
  CLI::App& command =
      *app.add_subcommand("clean", "Choose and correct the photos of a pack made with --as-is");
  command.add_option("pack", *source)->required();
  options->add_options(command);
  command.callback([=] {
    std::error_code missing;
    if (std::filesystem::equivalent(*source, options->out, missing))
      throw Error(Error::Code::kInvalidArgument,
                  "name another file with -o, or the photos as they were are lost");
    const std::shared_ptr<FieldNet> teacher = options->load_teacher();
    Pack pack = read_pack(*source);
    keep_trusted_photos(pack, teacher.get());
    options->write(pack);
  });
}

void add_samples(CLI::App& app) {
  struct Options {
    Machine machine{.data = {.rooms = 50}};
    std::string method = "field";
    Path out = "runs/samples.png";
    int count = 60;
    int side = 0;
    std::uint32_t seed = 0;
  };
  const std::map<std::string, MakeMethod> methods{{"field", [] { return field_method({}); }},
                                                  {"blend", [] { return blend_method({}); }},
                                                  {"gan", [] { return gan_method({}); }}};
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("samples", "Draw a contact sheet of what a method is trained on");
  command.add_option("method", options->method)->check(CLI::IsMember(methods));
  command.add_option("-o,--out", options->out, "A PNG or JPEG file");
  command.add_option("--count", options->count)->check(CLI::Range(1, 1000));
  command.add_option("--side", options->side, "In pixels, if not the method's own")
      ->check(CLI::Range(16, 1024));
  command.add_option("--seed", options->seed);
  options->machine.add_options(command);
  command.callback([=] {
    Recipe recipe = methods.at(options->method)()->recipe();
    if (options->side > 0) recipe.side = options->side;
    const SplitScenes scenes = load_scenes(options->machine.data, recipe, options->machine.start());
    torch::manual_seed(options->seed);
    write_picture(options->out, contact_sheet(make_batch(scenes.training, recipe, options->count)));
    std::cout << "wrote " << options->out.string() << '\n';
  });
}

void add_vectors(CLI::App& app) {
  const auto folder = std::make_shared<Path>();
  const auto field = std::make_shared<Path>("models/field.safetensors");
  CLI::App& command =
      *app.add_subcommand("vectors", "Write the test vectors that the library is checked against");
  command.add_option("folder", *folder)->required();
  command.add_option("--field", *field, "The weights that field's vectors are for");
  command.callback([=] { write_vectors(*folder, read_tensor_file(*field)); });
}

int run(int argc, char** argv) {
  CLI::App app("Trains evenlight's networks.", "evenlight-train");
  app.require_subcommand(1);
  app.option_defaults()->always_capture_default();
  add_pack(app);
  add_clean(app);
  add_samples(app);
  add_field(app);
  add_blend(app);
  add_gan(app);
  add_selector(app);
  add_vectors(app);
  CLI11_PARSE(app, argc, argv)
  return 0;
}

}  // namespace
}  // namespace evenlight::training

int main(int argc, char** argv) {
  // Every step frees and asks for the same large blocks. Keeping them saves faulting their pages in again.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  std::cout << std::unitbuf;  // progress shows at once, even through a pipe
  try {
    return evenlight::training::run(argc, argv);
  } catch (const c10::Error& error) {
    std::cerr << "evenlight-train: " << error.what_without_backtrace() << '\n';
  } catch (const std::exception& error) {
    std::cerr << "evenlight-train: " << error.what() << '\n';
  }
  return 1;
}
