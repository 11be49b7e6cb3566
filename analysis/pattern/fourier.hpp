// Fourier sums of scattered points, by spreading them onto a grid. The kernel is the exponential of
// a semicircle, from Barnett, Magland and af Klinteberg's non-uniform FFT (2019).
#pragma once

#include <array>
#include <complex>
#include <memory>
#include <span>

#include "analysis/geometry.hpp"

namespace dartfield::analysis {

/// Sums `weight * exp(-2 pi i dot(k, place))` for every whole `k` within the harmonics. The error
/// is some 1e-5 of the largest sum, and up to ten times that at the highest harmonics.
class FourierSums {
public:
    explicit FourierSums(std::array<int, 2> harmonics);
    FourierSums(const FourierSums&) = delete;
    FourierSums& operator=(const FourierSums&) = delete;
    ~FourierSums();

    /// `place` is in the unit square. The weight is real, or else `is_imaginary`.
    void add(const Vec<2>& place, float weight, bool is_imaginary);

    /// Gives the sums, by rising `k[0]` and within that `k[1]`, and starts again from no points.
    /// They last until the next call.
    [[nodiscard]] std::span<std::complex<float>> take();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dartfield::analysis
