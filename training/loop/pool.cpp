#include "loop/pool.h"

#include "data/cores.h"

namespace evenlight::training {
namespace {

constexpr std::int64_t kAtOnce = 8;      // few enough to stay in a core's cache
constexpr std::size_t kMostReady = 256;  // parts that wait to be taken in, as during a validation

std::int64_t width_of(Batch& batch) {
  std::int64_t width = 0;
  for (const Tensor* member : batch.members()) width += (*member)[0].numel();
  return width;
}

/// The place of each member within `rows`, laid out as in `pattern`.
std::vector<Tensor> places_in(const Tensor& rows, Batch& pattern) {
  std::vector<Tensor> places;
  std::int64_t offset = 0;
  for (const Tensor* member : pattern.members()) {
    const Tensor sample = torch::empty_like((*member)[0], torch::kMeta);
    std::vector<std::int64_t> sizes = member->sizes().vec();
    std::vector<std::int64_t> strides = sample.strides().vec();
    sizes[0] = rows.size(0);
    strides.insert(strides.begin(), rows.stride(0));
    places.push_back(rows.as_strided(sizes, strides, offset));
    offset += sample.numel();
  }
  return places;
}

}  // namespace

Pool::Pool(const Scenes& scenes, Recipe recipe, std::int64_t size)
    : scenes_(scenes), recipe_(std::move(recipe)) {
  scenes_.device = torch::kCPU;
  pattern_ = make_batch(scenes_, recipe_, kAtOnce);
  rows_ = torch::empty({(size + kAtOnce - 1) / kAtOnce * kAtOnce, width_of(pattern_)},
                       torch::dtype(torch::kHalf).device(scenes.device));
  // One core is left to drive the device.
  for (int i = std::max(at::get_num_threads() - 1, 1); i > 0; --i)
    makers_.emplace_back([this](const std::stop_token& stop) { make_samples(stop); });
}

void Pool::make_samples(const std::stop_token& stop) {
  keep_to_one_core();
  try {
    while (!stop.stop_requested()) {
      Batch batch = make_batch(scenes_, recipe_, kAtOnce);
      const Tensor rows =
          torch::empty({kAtOnce, rows_.size(1)}, torch::dtype(torch::kHalf).pinned_memory(rows_.is_cuda()));
      const std::vector<Tensor*> members = batch.members();
      const std::vector<Tensor> places = places_in(rows, pattern_);
      for (std::size_t i = 0; i < places.size(); ++i) places[i].copy_(*members[i]);
      std::unique_lock lock(mutex_);
      changed_.wait(lock, stop, [&] { return ready_.size() < kMostReady; });
      ready_.push_back(rows);
      changed_.notify_all();
    }
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    failure_ = std::current_exception();
    changed_.notify_all();
  }
}

void Pool::take_in(std::int64_t least) {
  do {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return made_ >= least || !ready_.empty() || failure_; });
    if (failure_) std::rethrow_exception(failure_);
    const std::vector<Tensor> parts = std::exchange(ready_, {});
    lock.unlock();
    changed_.notify_all();
    for (const Tensor& part : parts) {
      rows_.narrow(0, made_ % rows_.size(0), kAtOnce).copy_(part, /*non_blocking=*/true);
      made_ += kAtOnce;
    }
  } while (made_ < least);
}

Batch Pool::draw(std::int64_t count) {
  take_in(count);
  const Tensor chosen =
      torch::randint(std::min(made_, rows_.size(0)), {count}, rows_.options().dtype(torch::kLong));
  const bool mirrors = torch::rand({}).item<float>() < .5;
  Batch batch = pattern_;
  const std::vector<Tensor*> members = batch.members();
  const std::vector<Tensor> places = places_in(rows_.index_select(0, chosen), pattern_);
  for (std::size_t i = 0; i < places.size(); ++i)
    *members[i] = (mirrors && places[i].dim() == 4 ? places[i].flip(3) : places[i]).to(members[i]->dtype());
  return batch;
}

}  // namespace evenlight::training
