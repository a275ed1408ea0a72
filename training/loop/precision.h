#pragma once

#include <ATen/autocast_mode.h>

namespace evenlight::training {

/// Whether bfloat16 is faster than float32 there.
inline bool has_bfloat16(torch::Device device) {
#ifdef __x86_64__
  return device.is_cuda() || __builtin_cpu_supports("avx512bf16") != 0;
#else
  return device.is_cuda();
#endif
}

/// While one lives, convolutions and matrix products run in bfloat16, if `enabled`.
class MixedPrecision {
 public:
  MixedPrecision(torch::Device device, bool enabled) : type_(device.type()) {
    at::autocast::set_autocast_dtype(type_, torch::kBFloat16);
    at::autocast::set_autocast_cache_enabled(false);
    at::autocast::set_autocast_enabled(type_, enabled);
  }
  MixedPrecision(const MixedPrecision&) = delete;
  MixedPrecision& operator=(const MixedPrecision&) = delete;
  ~MixedPrecision() { at::autocast::set_autocast_enabled(type_, false); }

 private:
  torch::DeviceType type_;
};

}  // namespace evenlight::training
