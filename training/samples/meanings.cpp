#include "samples/meanings.h"

namespace evenlight::training {
namespace {

void sort_general_photos(Tensor& kinds, const Tensor& rows) {
  constexpr double kClearly = .5;  // on a scale from -1, indoors, to 1
  const Tensor indoors = kinds == kIndoor;
  const Tensor outdoors = kinds == kOutdoor;
  if (!indoors.any().item<bool>() || !outdoors.any().item<bool>()) return;
  // Ridge regression, in which both kinds weigh the same.
  const Tensor x = torch::constant_pad_nd(rows, {0, 1}, 1);
  const Tensor weighted = (x * (indoors / indoors.sum() + outdoors / outdoors.sum()).unsqueeze(1)).t();
  const Tensor normal = weighted.mm(x);
  normal.diagonal().add_(.01 * normal.diagonal().mean());
  const Tensor score = x.mv(torch::linalg_solve(normal, weighted.mv(outdoors * 2. - 1)));
  const Tensor open = kinds == kGeneral;
  kinds.masked_fill_(open & (score > kClearly), kOutdoor).masked_fill_(open & (score < -kClearly), kIndoor);
}

}  // namespace

void add_meanings(Pack& pack, const Tensor& descriptions) {
  const Tensor centred = descriptions - descriptions.mean(0);
  const Tensor axes = std::get<1>(torch::linalg_eigh(centred.t().mm(centred))).flip(1);
  const Tensor main = centred.mm(axes.slice(1, 0, kMeaningSize));
  const Tensor scaled = main * (127 / (main.abs().amax(1, true) + 1e-9));
  pack.meanings = torch::constant_pad_nd(scaled.round(), {0, kMeaningSize - main.size(1)}).to(torch::kChar);
  sort_general_photos(pack.kinds, centred);
}

}  // namespace evenlight::training
