#include "methods/blend/mapping.h"

#include "core/algebra.h"

namespace evenlight {

Mapping fit_mapping(std::span<const CodePair> pairs) {
  // Fitting the change, not the target, makes the ridge pull towards no change.
  constexpr double kRidge = 1e-7;
  Rows terms{kTerms, {}};
  Rows changes{3, {}};
  terms.values.reserve(pairs.size() * kTerms);
  for (const auto& [source, target] : pairs) {
    const auto [r, g, b] = source;
    terms.values.insert(terms.values.end(),
                        {r, g, b, r * g, r * b, g * b, r * r, g * g, b * b, r * g * b, 1});
    for (const double change : target - source) changes.values.push_back(change);
  }
  const Rows factors =
      pairs.empty() ? Rows{kTerms, std::vector<double>(3 * kTerms)} : least_squares(terms, changes, kRidge);
  Mapping mapping{};
  for (int c = 0; c < 3; ++c) {
    for (int i = 0; i < kTerms; ++i)
      mapping[c][i] = static_cast<float>(factors.values[c * kTerms + i] + (i == c ? 1 : 0));
  }
  return mapping;
}

}  // namespace evenlight
