#include "core/algebra.h"

#include <Eigen/Cholesky>
#include <Eigen/IterativeLinearSolvers>

#include "core/parallel.h"

namespace evenlight {
namespace {

// Each row becomes a column, as Eigen stores those in one piece.
Eigen::Map<const Eigen::MatrixXd> transposed(const Rows& rows) {
  return {rows.values.data(), rows.length, std::ssize(rows.values) / rows.length};
}

}  // namespace

Rows least_squares(const Rows& terms, const Rows& targets, double ridge) {
  const auto x = transposed(terms);
  Eigen::MatrixXd normal = x * x.transpose();
  normal.diagonal().array() += ridge * static_cast<double>(x.cols());
  const Eigen::MatrixXd factors = normal.llt().solve(x * transposed(targets).transpose());
  return {terms.length, {factors.data(), factors.data() + factors.size()}};
}

void solve_sparse(std::span<const SparseEntry> entries, const Rows& sides, Convergence convergence,
                  Rows& solutions) {
  using Matrix = Eigen::SparseMatrix<double>;
  const int size = sides.length;
  std::vector<Eigen::Triplet<double>> triplets;
  triplets.reserve(entries.size());
  for (const auto& [row, column, value] : entries) triplets.emplace_back(row, column, value);
  Matrix matrix(size, size);
  matrix.setFromTriplets(triplets.begin(), triplets.end());
  parallel_for(static_cast<int>(sides.values.size()) / size, [&](int i) {
    Eigen::ConjugateGradient<Matrix, Eigen::Lower | Eigen::Upper> solver(matrix);
    solver.setMaxIterations(convergence.steps).setTolerance(convergence.tolerance);
    Eigen::Map<Eigen::VectorXd> solution(&solutions.values[i * size], size);
    solution = solver.solveWithGuess(transposed(sides).col(i), solution).eval();
  });
}

}  // namespace evenlight
