#include "analysis/pattern/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace dartfield::analysis {
namespace {

/// The mean power at each harmonic. Pixels and rings are one harmonic of the longer window wide.
class Harmonics {
public:
    Harmonics(const PowerSums& sums, const Windows& windows)
        : sums_(&sums),
          x_(windows[0]),
          y_(windows[1]),
          longer_(x_.length >= y_.length ? x_ : y_),
          // No point has any weight if all lie on the walls.
          scale_(sums.mass > 0 ? 0.5 / sums.mass : 0) {}

    [[nodiscard]] Spectrum picture(double unit) const {
        const int half = longer_.harmonics;
        const auto nearest = [&](int pixel, const WindowRow& row) {
            return static_cast<int>(std::min<long>(std::lround(pixel / width(row)), row.harmonics));
        };
        std::vector<int> across;
        for (int pixel = -half; pixel < half; ++pixel) across.push_back(nearest(pixel, x_));
        Spectrum spectrum{.size = 2 * half, .step = 1 / (longer_.length * unit), .power = {}};
        spectrum.power.reserve(across.size() * across.size());
        for (int pixel = -half; pixel < half; ++pixel) {
            const int y = nearest(pixel, y_);
            for (const int x : across) spectrum.power.push_back(static_cast<float>(at(x, y)));
        }
        return spectrum;
    }

    struct Ring {
        double count = 0;
        double sum = 0;
        double squares = 0;
    };

    /// From the first around the centre to the last that is whole, over half of the plane.
    [[nodiscard]] std::vector<Ring> rings() const {
        std::vector<Ring> rings(longer_.harmonics);
        for (int x = 0; x <= x_.harmonics; ++x) {
            for (int y = x == 0 ? 1 : -y_.harmonics; y <= y_.harmonics; ++y) {
                const long radius = std::lround(length(Vec<2>{x * width(x_), y * width(y_)}));
                if (radius > longer_.harmonics) continue;
                Ring& ring = rings[radius - 1];
                const double power = at(x, y);
                ring = {ring.count + 1, ring.sum + power, ring.squares + power * power};
            }
        }
        return rings;
    }

private:
    /// Of a harmonic, in pixels.
    [[nodiscard]] double width(const WindowRow& row) const { return longer_.length / row.length; }

    [[nodiscard]] double at(int x, int y) const {
        const auto centre = std::ssize(sums_->power) / 2;
        const auto offset = x * (2 * y_.harmonics + 1) + y;
        return (sums_->power[centre + offset] + sums_->power[centre - offset]) * scale_;
    }

    const PowerSums* sums_;
    WindowRow x_;
    WindowRow y_;
    WindowRow longer_;
    double scale_;
};

double decibels(double ratio) {
    constexpr double least_ratio = 1e-6;
    return 10 * std::log10(std::max(ratio, least_ratio));
}

/// One periodogram's variance is its squared mean, and averaging divides that.
double chance_anisotropy(const PowerSums& sums, const Windows& windows) {
    if (sums.mass == 0) return 0;
    return decibels(windows[0].redundancy() * windows[1].redundancy() * sums.squared_masses /
                    (sums.mass * sums.mass));
}

}  // namespace

void describe_spectrum(const PowerSums& sums, const Windows& windows, double unit,
                       Analysis& analysis) {
    const Harmonics harmonics(sums, windows);
    analysis.spectrum = harmonics.picture(unit);
    analysis.anisotropy_floor = chance_anisotropy(sums, windows);

    // Below this there may be nothing but the error of the sums, as between a lattice's peaks.
    constexpr double least_power = 1e-5;
    Curve& means = analysis.radial_mean;
    for (const auto& [count, sum, squares] : harmonics.rings()) {
        const double mean = sum / count;
        means.x.push_back(static_cast<double>(means.x.size() + 1) * analysis.spectrum.step);
        means.y.push_back(mean);
        analysis.anisotropy.y.push_back(
            mean < least_power || count < 2
                ? analysis.anisotropy_floor
                : decibels((squares - sum * mean) / (count - 1) / (mean * mean)));
    }
    analysis.anisotropy.x = means.x;
}

}  // namespace dartfield::analysis
