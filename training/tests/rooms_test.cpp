#include <ATen/Parallel.h>

#include <array>
#include <numeric>

#include "data/room_store.h"
#include "rooms/piece.h"
#include "rooms/random_room.h"
#include "rooms/render.h"
#include "tests/support.h"

namespace evenlight::training::rooms {
namespace {

constexpr std::array<std::uint8_t, 3> kOnePixel{200, 150, 100};
constexpr Photos kOnePhoto{kOnePixel.data(), 1, 1, 1};
constexpr float kCubeSide = 4;

Room closed_cube(float albedo) {
  Room room;
  room.size = grey(kCubeSide);
  room.floor = room.ceiling = {grey(albedo)};
  for (Material& wall : room.walls) wall = room.floor;
  room.lamps[1][0] = {{1.5F, 2.2F, 1.8F}, 3};
  room.lamps[1][1] = {{2.9F, 1, 3}, 1};
  room.lamp_count[1] = 2;
  return room;
}

/// Each group's radiance, averaged over all six faces.
std::array<double, kGroups> mean_radiance(const Room& room) {
  constexpr int kPaths = 30000;
  Random random(1);
  std::array<double, kGroups> mean{};
  for (int i = 0; i < kPaths; ++i) {
    std::array<float, 3> from{random(0, kCubeSide), random(0, kCubeSide), random(0, kCubeSide)};
    std::array<float, 3> to{};
    to[i % 3] = i % 2 == 0 ? 1 : -1;
    from[i % 3] = kCubeSide / 2;
    Light light;
    Guide guide;
    trace(room, kOnePhoto, {{from[0], from[1], from[2]}, {to[0], to[1], to[2]}}, random, light, guide);
    for (int g = 0; g < kGroups; ++g)
      mean[g] += (light.direct.group[g].y + light.bounced.group[g].y) / kPaths;
  }
  return mean;
}

TEST(Rooms, AClosedWhiteRoomAbsorbsWhatItsLampsGive) {
  for (const float albedo : {.3F, .8F}) {
    const std::array<double, kGroups> radiance = mean_radiance(closed_cube(albedo));
    const double given = 4 * kPi * (3 + 1);
    const double irradiance = kPi * radiance[1] / albedo;
    const double absorbed = irradiance * (1 - albedo) * 6 * kCubeSide * kCubeSide;
    EXPECT_NEAR(absorbed / given, 1, .03) << "albedo " << albedo;
    EXPECT_EQ(radiance[0] + radiance[2], 0) << "light leaked into another group";
  }
}

TEST(Rooms, AFlashLightsOnlyDaylightsGroup) {
  Room room = closed_cube(.5F);
  add_lamp(room, kDaylight, room.lamps[1][0]);
  room.lamp_count[1] = 1;
  const std::array<double, kGroups> radiance = mean_radiance(room);
  EXPECT_NEAR(radiance[kDaylight] / radiance[1], 1, .02);
  EXPECT_EQ(radiance[2], 0);
}

TEST(Rooms, RaysMeetEachKindOfSolid) {
  Room room = closed_cube(.5F);
  const Piece piece(room, {2, 0, 2}, {0, 1});  // a quarter turn
  piece.box({0, .5F, 0}, {.5F, .2F, .25F}, {});
  piece.round({0, 1.5F, 0}, grey(.4F), {}, 1);
  piece.round({0, 3, 0}, grey(.4F), {}, 0);
  const auto along_x = [&](float y) { return first_hit(room, {{.5F, y, 2}, unit({1, 1e-6F, 1e-6F})}); };
  EXPECT_NEAR(along_x(.5F).distance, 1.25, 1e-4);
  EXPECT_NEAR(along_x(.5F).normal.x, -1, 1e-4);
  EXPECT_NEAR(along_x(1.74F).distance, 1.5 - .32, 1e-4);
  EXPECT_NEAR(along_x(1.74F).normal.y, .6, 1e-3);
  EXPECT_NEAR(along_x(3.24F).distance, 1.1, 1e-4);
  EXPECT_TRUE(along_x(2.3F).is_shell);
  const Hit lid = first_hit(room, {{2.1F, 3.9F, 2}, unit({1e-3F, -1, 0})});
  EXPECT_NEAR(lid.distance, .5, 1e-4);
  EXPECT_NEAR(lid.normal.y, 1, 1e-4);
}

TEST(Rooms, FurnitureCastsShadowsAndLampShadesDoNot) {
  const Ray ray{{.5F, 2, 2}, unit({1, .01F, .01F})};
  for (const int group : {kNoGroup, 1}) {
    Room room = closed_cube(.5F);
    Piece(room, grey(2)).box({}, grey(.3F), {.colour = {}, .group = group});
    EXPECT_EQ(is_clear(room, ray, 3), group != kNoGroup);
    EXPECT_TRUE(is_clear(room, ray, 1));
  }
}

TEST(Rooms, ARoomIsAsBrightAtAnySize) {
  const Room room = random_room(3, kOnePhoto);
  const auto brightness = [&](Quality quality) {
    std::vector<float> planes(kGroups * 3 * quality.side * quality.side);
    render_on_cpu(room, kOnePhoto, quality, 0, planes.data());
    return std::accumulate(planes.begin(), planes.end(), 0.) / static_cast<double>(planes.size());
  };
  EXPECT_NEAR(brightness({224, 1}) / brightness({33, 48}), 1, .05);
}

using StoredRooms = InFolder;

TEST_F(StoredRooms, AreTheSameFromTheCacheAndOnAnyNumberOfThreads) {
  const Tensor textures = made_up_pictures(4, 16);
  const RoomStore cached(textures, 2, {24, 2}, folder);
  const Tensor first = cached.load(0, 6, 24);
  EXPECT_GT(first.size(0), 3);
  EXPECT_FALSE(first[0].equal(first[1]));
  EXPECT_FALSE(std::filesystem::is_empty(folder));
  EXPECT_TRUE(cached.load(0, 6, 24).equal(first));
  at::set_num_threads(2);
  EXPECT_TRUE(RoomStore(textures, 2, {24, 2}, "").load(0, 6, 24).equal(first));
}

}  // namespace
}  // namespace evenlight::training::rooms
