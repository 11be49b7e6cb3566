#include "analysis/pattern/fourier.hpp"

#include <kissfft/kissfft.hh>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace dartfield::analysis {
namespace {

using std::numbers::pi;

// The FFT takes most of the time, so the grid is barely finer than the harmonics need, and the
// kernel is wide to make up for it.
constexpr double oversampling = 1.25;
constexpr int taps = 8;
constexpr int taps_before = taps / 2 - 1;
using Taps = std::array<float, taps>;

/// At a distance in cells.
double kernel(double distance) {
    constexpr double steepness = 0.97 * pi * taps * (1 - 0.5 / oversampling);
    return std::exp(steepness * (std::sqrt(1 - std::pow(2 * distance / taps, 2)) - 1));
}

constexpr int table_steps = 256;
using KernelTable = std::array<Taps, table_steps + 1>;

/// The taps of a point at each step of the way through its cell.
KernelTable tabulate_kernel() {
    KernelTable table;
    for (int step = 0; step <= table_steps; ++step) {
        for (int tap = 0; tap < taps; ++tap) {
            table[step][tap] =
                static_cast<float>(kernel(tap - taps_before - step / double{table_steps}));
        }
    }
    return table;
}

/// What spreading multiplies a wave by, at a frequency in cycles a cell.
double kernel_gain(double frequency) {
    constexpr int steps = 16;
    constexpr double step = taps / 2.0 / steps;
    double sum = 0;
    for (int index = 0; index < steps; ++index) {
        const double distance = (index + 0.5) * step;
        sum += kernel(distance) * std::cos(2 * pi * frequency * distance);
    }
    return 2 * step * sum;
}

/// KissFFT is fast only for the factors 2, 3 and 5.
int grid_side(int harmonics) {
    for (int side = std::max(2 * taps, static_cast<int>(std::ceil(2 * harmonics * oversampling)));;
         ++side) {
        int rest = side;
        for (const int factor : {2, 3, 5}) {
            while (rest % factor == 0) rest /= factor;
        }
        if (rest == 1) return side;
    }
}

/// One axis of the grid.
class Axis {
public:
    struct Footprint {
        int first;
        Taps weights;
    };

    explicit Axis(int harmonics)
        : harmonics_(harmonics), line_(grid_side(harmonics)), waves_(side()), fft_(side(), false) {
        for (int harmonic = 0; harmonic <= harmonics; ++harmonic) {
            corrections_.push_back(1 / kernel_gain(harmonic / static_cast<double>(side())));
        }
    }

    [[nodiscard]] int side() const { return static_cast<int>(line_.size()); }
    [[nodiscard]] int wave_count() const { return 2 * harmonics_ + 1; }

    /// The first tap is on the grid, and the others may run past its end.
    [[nodiscard]] Footprint footprint(double place) const {
        static const KernelTable table = tabulate_kernel();
        const double position = place * side() * table_steps;
        const int steps = static_cast<int>(position);
        const auto rest = static_cast<float>(position - steps);
        const int first = steps / table_steps - taps_before;
        const Taps& before = table[steps % table_steps];
        const Taps& after = table[steps % table_steps + 1];
        Footprint footprint{first < 0 ? first + side() : first, {}};
        for (int tap = 0; tap < taps; ++tap) {
            footprint.weights[tap] = before[tap] + rest * (after[tap] - before[tap]);
        }
        return footprint;
    }

    /// What `transform` reads.
    [[nodiscard]] std::span<std::complex<double>> line() { return line_; }

    /// Writes the wanted harmonics, `stride` apart, with the kernel's blur undone.
    void transform(std::complex<float>* out, std::ptrdiff_t stride) {
        fft_.transform(line_.data(), waves_.data());
        for (int harmonic = -harmonics_; harmonic <= harmonics_; ++harmonic) {
            const auto& wave = waves_[harmonic < 0 ? harmonic + side() : harmonic];
            out[(harmonic + harmonics_) * stride] = wave * corrections_[std::abs(harmonic)];
        }
    }

private:
    int harmonics_;
    std::vector<std::complex<double>> line_;
    std::vector<std::complex<double>> waves_;
    kissfft<double> fft_;
    std::vector<double> corrections_;
};

}  // namespace

struct FourierSums::State {
    explicit State(std::array<int, 2> harmonics)
        : x(harmonics[0]),
          y(harmonics[1]),
          grid(2 * row_length() * y.side()),
          columns(x.wave_count() * column_length()) {}

    /// With room for the taps that wrap around.
    [[nodiscard]] std::ptrdiff_t row_length() const { return x.side() + taps; }
    /// Padded, or the columns would all compete for a few sets of the cache.
    [[nodiscard]] std::ptrdiff_t column_length() const { return y.side() + 8; }
    [[nodiscard]] float* row(int index, bool is_imaginary) {
        return &grid[(2 * index + is_imaginary) * row_length()];
    }

    Axis x;
    Axis y;
    std::vector<float> grid;
    /// The transformed rows, column by column; and then the sums, packed at the front.
    std::vector<std::complex<float>> columns;
};

FourierSums::FourierSums(std::array<int, 2> harmonics)
    : state_(std::make_unique<State>(harmonics)) {}
FourierSums::~FourierSums() = default;

void FourierSums::add(const Vec<2>& place, float weight, bool is_imaginary) {
    const auto [column, across] = state_->x.footprint(place[0]);
    auto [row, up] = state_->y.footprint(place[1]);
    for (const float share : up) {
        float* const cells = state_->row(row, is_imaginary) + column;
        for (int tap = 0; tap < taps; ++tap) cells[tap] += weight * share * across[tap];
        if (++row == state_->y.side()) row = 0;
    }
}

std::span<std::complex<float>> FourierSums::take() {
    auto& [x, y, grid, columns] = *state_;
    for (int row = 0; row < y.side(); ++row) {
        float* const real = state_->row(row, false);
        const float* const imaginary = state_->row(row, true);
        const auto line = x.line();
        for (int cell = 0; cell < x.side(); ++cell) line[cell] = {real[cell], imaginary[cell]};
        for (int tap = 0; tap < taps; ++tap) {
            line[tap] += std::complex<double>(real[x.side() + tap], imaginary[x.side() + tap]);
        }
        std::fill_n(real, 2 * state_->row_length(), 0.0F);
        x.transform(&columns[row], state_->column_length());
    }
    for (int column = 0; column < x.wave_count(); ++column) {
        std::copy_n(&columns[column * state_->column_length()], y.side(), y.line().begin());
        y.transform(&columns[column * y.wave_count()], 1);
    }
    return std::span(columns).first(x.wave_count() * y.wave_count());
}

}  // namespace dartfield::analysis
