#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "samples/scenes.h"

namespace evenlight::training {

/// Gives each test an empty folder and the same random numbers.
class InFolder : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// A pack of made-up scenes that are grey on average, and a few small rooms.
  [[nodiscard]] DataOptions small_data() const;

  Path folder;
};

/// Smooth colours that are grey on average, as sRGB bytes.
Tensor made_up_pictures(std::int64_t count, std::int64_t side);

void write_text(const Path& path, const std::string& text);
double largest_difference(const Tensor& a, const Tensor& b);

/// Passes if `action` throws an Error whose message holds `words`.
testing::AssertionResult fails_with(const std::function<void()>& action, const std::string& words);

}  // namespace evenlight::training
