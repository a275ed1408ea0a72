#include <nlohmann/json.hpp>

#include "data/folders.h"
#include "data/picture_file.h"
#include "data/sensors.h"
#include "samples/meanings.h"
#include "samples/trust.h"
#include "tests/support.h"

namespace evenlight::training {
namespace {

using Data = InFolder;

Folders only(std::vector<Path> Folders::* kind, const Path& folder) {
  Folders folders;
  folders.*kind = {folder};
  return folders;
}

Tensor under_lamp(const Tensor& bytes) {
  return bytes_of_codes(
      srgb_encode(srgb_decode(bytes / 255.) * torch::tensor({1.F, .7F, .35F}).view({1, 3, 1, 1})));
}

TEST_F(Data, APackKeepsItsPicturesAndLabels) {
  const Tensor pairs = made_up_pictures(2, 24);
  // More photos than one strip holds.
  Pack pack{made_up_pictures(3, 16),
            torch::rand({3, 3}),
            made_up_pictures(700, 48),
            torch::randint(kKinds, {700}, torch::kFloat),
            torch::ones({700}),
            pairs,
            pairs.flip(0),
            torch::randint(-127, 128, {700, kMeaningSize}, torch::kChar)};
  pack.originals = made_up_pictures(2, 48);
  pack.original_of = torch::tensor({5, 699});
  pack.validation_events = {made_up_pictures(3, 16), torch::randn({3, 2})};
  pack.sensors = torch::rand({2, 3, kWavelengths});
  write_pack(folder / "a.pack", pack, 98);
  const Pack back = read_pack(folder / "a.pack");
  EXPECT_TRUE(back.original_of.equal(pack.original_of));
  EXPECT_TRUE(back.validation_events.edits.equal(pack.validation_events.edits));
  EXPECT_LE(largest_difference(back.validation_events.pictures, pack.validation_events.pictures), 8);
  EXPECT_EQ(back.events.pictures.size(0), 0);
  EXPECT_TRUE(back.sensors.equal(pack.sensors));
  for (const auto pictures :
       {&Pack::measured, &Pack::photos, &Pack::before, &Pack::after, &Pack::originals}) {
    EXPECT_LE(largest_difference(back.*pictures, pack.*pictures), 8);
  }
  EXPECT_TRUE(back.lights.equal(pack.lights));
  EXPECT_TRUE(back.kinds.equal(pack.kinds));
  EXPECT_TRUE(back.meanings.equal(pack.meanings));
}

TEST_F(Data, APackOfVersion1KeepsItsKinds) {
  const Tensor none = made_up_pictures(0, 16);
  const Path path = folder / "a.pack";
  write_pack(path,
             {none, torch::empty({0, 3}), made_up_pictures(4, 16), torch::zeros({4}),
              torch::tensor({1, 0, 1, 4}), none, none},
             90);
  nlohmann::json contents = nlohmann::json::from_cbor(read_file(path));
  for (const char* later :
       {"kinds", "meanings", "originals", "original_of", "events", "validation_events", "sensors"})
    contents.erase(later);
  contents.update({{"version", 1}, {"outdoors", {.6F, 0.F, 1.F, 1.F}}});
  write_file(path, nlohmann::json::to_cbor(contents));
  const Pack pack = read_pack(path);
  EXPECT_TRUE(pack.kinds.equal(torch::tensor(std::vector<float>{kGeneral, kIndoor, kOutdoor, kSunset})));
  EXPECT_TRUE(pack.repeats.equal(torch::tensor({1.F, 0.F, 1.F, 4.F})));
}

TEST_F(Data, BadPacksAreNamed) {
  const Path path = small_data().pack;
  Bytes bytes = read_file(path);
  nlohmann::json contents = nlohmann::json::from_cbor(bytes);
  bytes.resize(bytes.size() / 2);
  write_file(path, bytes);
  EXPECT_TRUE(fails_with([&] { read_pack(path); }, "data.pack is damaged"));
  contents["lights"] = {1, 2};
  write_file(path, nlohmann::json::to_cbor(contents));
  EXPECT_TRUE(fails_with([&] { read_pack(path); }, "data.pack is damaged"));
  contents["version"] = 9;
  write_file(path, nlohmann::json::to_cbor(contents));
  EXPECT_TRUE(fails_with([&] { read_pack(path); }, "version 9"));
  EXPECT_TRUE(fails_with([&] { read_pack(folder / "none"); }, "./train pack"));
}

TEST_F(Data, AGreyCardGivesTheLightAndIsBlackedOut) {
  const Tensor scene = made_up_pictures(1, 64);
  scene.narrow(2, 8, 16).narrow(3, 40, 16).fill_(150);
  write_picture(folder / "desk.png", under_lamp(scene));
  write_text(folder / "cards.csv", "image,x,y,width,height\ndesk.png,40,8,16,16\n");
  const Pack pack = read_folders(only(&Folders::cards, folder), 64);
  EXPECT_LT(largest_difference(pack.lights, torch::tensor({1 / .7, 1., .5})), .02);
  EXPECT_LE(largest_difference(pack.measured.slice(2, 32), scene.slice(2, 32)), 3);
  EXPECT_EQ(pack.measured.narrow(2, 8, 16).narrow(3, 40, 16).max().item<int>(), 0);

  write_text(folder / "cards.csv", "image,x,y,width,height\ndesk,60,8,16,16\n");
  EXPECT_TRUE(
      fails_with([&] { read_folders(only(&Folders::cards, folder), 64); }, "does not contain the card"));
}

TEST_F(Data, PairsAreMatchedByNameAndShape) {
  const Tensor scene = made_up_pictures(1, 48);
  const auto read = [&] { return read_folders(only(&Folders::pairs, folder), 96); };
  write_picture(folder / "before/a.jpg", under_lamp(scene));
  write_picture(folder / "after/a.png", scene);
  EXPECT_TRUE(read().after.equal(scene));
  write_picture(folder / "before/b.png", scene);
  EXPECT_TRUE(fails_with(read, "has no picture named b"));
  write_picture(folder / "after/b.png", scene.slice(3, 12));
  EXPECT_TRUE(fails_with(read, "b.png is cropped"));
  write_text(folder / "after/b.png", "not a picture");
  EXPECT_TRUE(fails_with(read, "b.png: not a picture"));
}

TEST_F(Data, AnEditIsTheMoveFromTheCamerasBalance) {
  const auto read = [&] { return read_folders(only(&Folders::events, folder), 96); };
  write_picture(folder / "a.png", made_up_pictures(1, 48));
  write_text(folder / "edits.csv",
             "second,image,edit_kelvin,edit_tint,shot_kelvin,shot_tint\n7,a,4000,12,5000,2\n");
  EXPECT_LT(largest_difference(read().events.edits, torch::tensor({50, 10})), 1e-3);
  write_text(folder / "edits.csv", "image,edit_kelvin,edit_tint,shot_kelvin,shot_tint\na,0,12,5000,2\n");
  EXPECT_TRUE(fails_with(read, "gives a no temperature"));
}

TEST_F(Data, SensorsAreReadChannelByChannel) {
  nlohmann::json rows;
  for (int nm = 380; nm <= 780; nm += 5) rows[std::to_string(nm)] = {nm, 2, -1};
  const auto write = [&] {
    write_text(folder / "a.json", nlohmann::json{{"spectral_data", {{"data", {{"main", rows}}}}}}.dump());
  };
  write();
  EXPECT_TRUE(read_sensors(folder)[0].select(1, 4).equal(torch::tensor({400.F, 2.F, 0.F})));
  rows.erase("555");
  write();
  EXPECT_TRUE(fails_with([&] { read_sensors(folder); }, "a.json does not give three sensitivities"));
}

TEST_F(Data, PicturesAreTurnedUpright) {
  const Bytes plain = encode_jpeg(to_rgb8(made_up_pictures(1, 32).slice(2, 16)), 95);
  write_file(folder / "a.jpg", plain);
  const Tensor stored = read_picture(folder / "a.jpg");
  for (const auto& [orientation, clockwise] : std::map<std::uint8_t, int>{{1, 0}, {6, 1}, {3, 2}, {8, 3}}) {
    Bytes file = plain;
    file.insert(file.begin() + 2,
                {0xFF, 0xE1, 0, 30, 'E', 'x', 'i', 'f',  0, 0, 'I', 'I', 42,          0, 8, 0,
                 0,    0,    1, 0,  18,  1,   3,   0x00, 1, 0, 0,   0,   orientation, 0, 0, 0});
    write_file(folder / "a.jpg", file);
    EXPECT_TRUE(read_picture(folder / "a.jpg").equal(stored.rot90(-clockwise, {2, 3}))) << int{orientation};
  }
}

TEST_F(Data, APictureIsReadByItsColourSpace) {
  Bytes file = encode_png(to_rgb8(torch::full({1, 3, 8, 8}, 128, torch::kByte)));
  constexpr int kAfterHeader = 33;
  // A gAMA chunk that says the codes are linear.
  file.insert(file.begin() + kAfterHeader,
              {0, 0, 0, 4, 'g', 'A', 'M', 'A', 0, 1, 0x86, 0xA0, 0x31, 0xE8, 0x96, 0x5F});
  write_file(folder / "linear.png", file);
  EXPECT_NEAR(read_picture(folder / "linear.png").max().item<int>(), 188, 1);
}

TEST_F(Data, IndoorPhotosWithACastAreNotTrusted) {
  const Tensor neutral = made_up_pictures(1, 64).slice(1, 0, 1).expand({1, 3, 64, 64});
  write_picture(folder / "indoor_a.png", neutral);
  write_picture(folder / "indoor_b.png", under_lamp(neutral));
  write_picture(folder / "outdoor_sunset.png", under_lamp(neutral));
  Pack pack = read_folders(only(&Folders::photos, folder), 64);
  keep_trusted_photos(pack, nullptr);
  EXPECT_TRUE(pack.repeats.equal(torch::tensor({1.F, 0.F, 1.F})));
}

Pack pack_of(const Tensor& photos, const std::vector<float>& kinds) {
  Pack pack;
  pack.photos = photos.clone();
  pack.kinds = torch::tensor(kinds);
  pack.repeats = torch::ones_like(pack.kinds);
  return pack;
}

TEST_F(Data, AlmostWhiteWallsAreMadeWhiteAndWoodIsLeft) {
  const Tensor room = torch::tensor({200, 195, 186}, torch::kByte).view({1, 3, 1, 1}).repeat({2, 1, 60, 60});
  room.slice(2, 30).copy_(torch::tensor({150, 100, 50}).view({1, 3, 1, 1}));
  Pack pack = pack_of(room, {kIndoor, kOutdoor});
  keep_trusted_photos(pack, nullptr);
  const Tensor wall = pack.photos[0].slice(1, 0, 20);
  EXPECT_LE((wall.amax(0) - wall.amin(0)).max().item<int>(), 2);
  EXPECT_LE(largest_difference(pack.photos[0].slice(1, 54), room[0].slice(1, 54)), 2);
  EXPECT_TRUE(pack.photos[1].equal(room[1]));
}

TEST_F(Data, RareSunsetsAreDrawnMoreOften) {
  for (int i = 0; i < 32; ++i) write_picture(folder / c10::str("face_", i, ".png"), made_up_pictures(1, 16));
  write_picture(folder / "outdoor_sunset.png", made_up_pictures(1, 16));
  const Pack pack = read_folders(only(&Folders::photos, folder), 16);
  EXPECT_EQ(pack.kinds[0].item<int>(), kFace);
  EXPECT_EQ(pack.kinds[32].item<int>(), kSunset);
  EXPECT_EQ(pack.repeats.sum().item<int>(), 32 + 2);
}

TEST_F(Data, FacesOfAnyToneAreTrustedUnlessTheirHueIsOff) {
  const Tensor faces =
      torch::tensor({235, 195, 170, 175, 125, 95, 80, 52, 38, 200, 130, 170, 200, 170, 70}, torch::kByte)
          .view({5, 3, 1, 1})
          .repeat({1, 1, 32, 32});
  Pack pack = pack_of(faces, std::vector<float>(5, kFace));
  keep_trusted_photos(pack, nullptr);
  EXPECT_TRUE(pack.repeats.equal(torch::tensor({1.F, 1.F, 1.F, 0.F, 0.F})));
}

TEST_F(Data, PhotosOfNoStatedKindJoinThoseThatTheyClearlyResemble) {
  Pack pack = pack_of(made_up_pictures(6, 16), {kIndoor, kOutdoor, kGeneral, kGeneral, kGeneral, kFace});
  add_meanings(pack, torch::tensor({-1., 1., -.9, .8, .1, 1.}, torch::kFloat).outer(torch::rand({80})));
  EXPECT_TRUE(pack.kinds.equal(
      torch::tensor(std::vector<float>{kIndoor, kOutdoor, kIndoor, kOutdoor, kGeneral, kFace})));
  const Tensor meanings = pack.meanings.to(torch::kFloat);
  EXPECT_NEAR(torch::cosine_similarity(meanings[0], meanings[1], 0).item<double>(), -1, 1e-3);
}

TEST_F(Data, ATeacherWinsBackOnlyTheRoomsThatItMakesNeutral) {
  // It takes out one fixed light over its two passes.
  FieldNet teacher;
  auto weights = teacher.named_parameters();
  for (const auto& weight : weights) weight.value().detach().zero_();
  const Tensor neutral = made_up_pictures(1, 64).slice(1, 0, 1).expand({1, 3, 64, 64});
  const Tensor warm = under_lamp(neutral);
  weights["overall.bias"].detach().slice(0, 0, 2).copy_(-2 * log_chroma(wide_of_bytes(warm)).mean({0, 2, 3}));

  Pack pack = pack_of(torch::cat({warm, under_lamp(warm)}), {kIndoor, kIndoor});
  keep_trusted_photos(pack, &teacher);
  EXPECT_TRUE(pack.repeats.equal(torch::tensor({1.F, 0.F})));
  EXPECT_LT(angle(pack.photos.slice(0, 0, 1) / 255., neutral / 255.).mean().item<double>(), .5);
  EXPECT_TRUE(pack.originals.equal(warm));
  EXPECT_TRUE(pack.original_of.equal(torch::tensor({0})));
}

}  // namespace
}  // namespace evenlight::training
