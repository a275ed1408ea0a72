// Linear systems. Only algebra.cpp includes Eigen, which is slow to compile.
#pragma once

#include <span>
#include <vector>

namespace evenlight {

/// Rows of numbers, all of one length.
struct Rows {
  int length;
  std::vector<double> values;
};

/// For each column of `targets`, a row with the factors of the columns of `terms` that leave the least mean
/// squared error plus `ridge` times their own squares.
Rows least_squares(const Rows& terms, const Rows& targets, double ridge);

struct SparseEntry {
  int row, column;
  double value;
};

struct Convergence {
  int steps;
  double tolerance;  ///< Of the residual, relative to the right-hand side.
};

/// Solves a symmetric positive definite system for each row of `sides`, by conjugate gradients with
/// Jacobi's preconditioner. Entries at one place add up. `solutions` holds the first guesses.
void solve_sparse(std::span<const SparseEntry> entries, const Rows& sides, Convergence convergence,
                  Rows& solutions);

}  // namespace evenlight
