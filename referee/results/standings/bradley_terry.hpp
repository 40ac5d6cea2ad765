#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace arena::referee {

/// The most probable strengths, in log odds, under a normal prior about zero. They sum to zero.
class BradleyTerry {
 public:
  /// All that two entrants did against each other.
  struct Pair {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    double points = 0;  ///< The first's.
    double games = 0;
    double chance = 0.5;     ///< The first's expected points in a game. Set by the fit.
    double information = 0;  ///< The variance of `points` if games were independent and never drawn. Set by the fit.
  };

  /// `prior` is one over the prior's variance.
  BradleyTerry(std::size_t entrants, std::vector<Pair> pairs, double prior);
  void refit(double prior);

  double prior() const { return prior_; }
  /// About how many of the strengths are settled by the games and not by the prior.
  double settled() const;

  const std::vector<double>& strengths() const { return strengths_; }
  const std::vector<Pair>& pairs() const { return pairs_; }

  /// How far the strengths give under `force`: the inverse of the log posterior's curvature, times `force`.
  /// `tolerance` is the part of the force that may be left unbalanced.
  std::vector<double> response(std::vector<double> force, double tolerance) const;

  /// What the log posterior loses as the strengths leave the fit in one direction.
  class Line {
   public:
    /// `reach` is about the longest step that will be asked for.
    Line(const BradleyTerry& fit, std::span<const double> direction, double reach);

    double loss(double step) const;
    /// The step with the sign of `guess` that loses `target`.
    double step_losing(double target, double guess) const;

   private:
    struct Bend {
      double shift, chance, games;
    };
    double slope(double step) const;

    double curvature_ = 0;  ///< Of the prior, and of the pairs that move too little to leave their parabola.
    std::vector<Bend> bends_;
  };

 private:
  /// Brings all that depends on the strengths up to date, and returns the log posterior's gradient.
  std::vector<double> linearise();

  double prior_ = 0;
  std::vector<Pair> pairs_;
  std::vector<double> strengths_;
  std::vector<double> stiffness_;  ///< The curvature's diagonal.
};

double dot(std::span<const double> one, std::span<const double> other);

}  // namespace arena::referee
