// The program as a user runs it.
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "data/picture_file.h"
#include "paths.h"
#include "tests/support.h"

namespace evenlight::training {
namespace {

struct Outcome {
  int status = 0;
  std::string output;
};

class Command : public InFolder {
 protected:
  /// Kills the program as soon as it prints a line that holds `last_words`.
  [[nodiscard]] Outcome execute(const std::string& arguments, const std::string& last_words = "") const {
    const std::string line =
        "cd '" + folder.string() + "' && echo $$ && exec '" EVENLIGHT_TRAIN "' " + arguments + " 2>&1";
    std::FILE* pipe = popen(line.c_str(), "r");
    std::array<char, 1024> text{};
    const pid_t process = std::stoi(std::fgets(text.data(), text.size(), pipe));
    Outcome outcome;
    while (std::fgets(text.data(), text.size(), pipe) != nullptr) {
      outcome.output += text.data();
      if (!last_words.empty() && std::string(text.data()).find(last_words) != std::string::npos)
        kill(process, SIGKILL);
    }
    outcome.status = pclose(pipe);
    return outcome;
  }
};

TEST_F(Command, AKilledRunResumesToTheSameWeights) {
  const std::string run =
      "gan --side 32 --width 4 --batch 4 --samples 400 --validation-samples 4 --device cpu " +
      ("--threads 1 --rooms 0 --pack " + small_data().pack.string());
  ASSERT_EQ(execute(run + " --run whole").status, 0);
  ASSERT_TRUE(WIFSIGNALED(execute(run + " --run killed", " 20%").status));
  const Outcome resumed = execute(run + " --run killed");
  EXPECT_EQ(resumed.status, 0);
  EXPECT_TRUE(resumed.output.starts_with("resuming at")) << resumed.output;
  EXPECT_TRUE(read_file(folder / "killed/weights.safetensors") ==
              read_file(folder / "whole/weights.safetensors"));
  const Bytes curve = read_file(folder / "killed/curve.csv");
  EXPECT_EQ(std::count(curve.begin(), curve.end(), '\n'), 11);
}

TEST_F(Command, PacksPhotosAndDrawsAContactSheet) {
  for (int i = 0; i < 3; ++i)
    write_picture(folder / "photos" / c10::str("outdoor_", i, ".jpg"), made_up_pictures(1, 40));
  EXPECT_EQ(execute("pack --photos photos").output,
            "wrote runs/data.pack: 0 measured scenes, 3 photos (3 trusted), 0 pairs, 0 events\n");
  ASSERT_EQ(execute("samples blend --count 2 --rooms 2 --room-side 16 --threads 1").status, 0);
  const Tensor sheet = read_picture(folder / "runs/samples.png");
  EXPECT_EQ(sheet.sizes(), torch::IntArrayRef({1, 3, 64 + 4, 2 * (5 * 64 + 8)}));
  EXPECT_GT(sheet.to(torch::kFloat).std().item<double>(), 10);
}

TEST_F(Command, CleansAPackApartAndNeverOverItself) {
  const Tensor orange = torch::tensor({200, 120, 40}, torch::kByte).view({1, 3, 1, 1}).expand({1, 3, 40, 40});
  write_picture(folder / "photos/indoor_orange.png", orange);
  write_picture(folder / "photos/outdoor_orange.png", orange);
  EXPECT_NE(execute("pack --photos photos --as-is").output.find("(2 trusted)"), std::string::npos);
  EXPECT_NE(execute("clean runs/data.pack").output.find("name another file"), std::string::npos);
  EXPECT_NE(execute("clean runs/data.pack -o clean.pack").output.find("(1 trusted)"), std::string::npos);
}

TEST_F(Command, ValidatesWeightsAlikeAndTrainsNothing) {
  const std::string weights = EVENLIGHT_ROOT "/models/field.safetensors";
  const Outcome outcome = execute(c10::str("field --validate '", weights, "' '", weights,
                                           "' --validation-samples 16 --threads 1 --rooms 0 --pack ",
                                           small_data().pack.string()));
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  const std::string first = outcome.output.substr(0, outcome.output.find('\n') + 1);
  EXPECT_EQ(outcome.output, first + first);
  EXPECT_TRUE(first.starts_with(weights + ":  angle ")) << first;
  EXPECT_NE(first.find("harm_90th"), std::string::npos);
  EXPECT_FALSE(std::filesystem::exists(folder / "runs/field"));
}

TEST_F(Command, ADamagedWeightsFileGetsOneLine) {
  write_text(folder / "cut.safetensors", "cut short");
  const Outcome outcome = execute("field --from cut.safetensors");
  EXPECT_EQ(WEXITSTATUS(outcome.status), 1);
  EXPECT_TRUE(outcome.output.starts_with("evenlight-train: cut.safetensors")) << outcome.output;
  EXPECT_EQ(std::count(outcome.output.begin(), outcome.output.end(), '\n'), 1);
}

}  // namespace
}  // namespace evenlight::training
