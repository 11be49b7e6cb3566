// The statistics of sequential dart throwing, with no trace of the grid.
#include <numbers>

#include "sampler/pattern/lattice.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

TEST_CASE("ten million points pack as dart throwing does, and show no grid") {
    using std::numbers::pi;
    constexpr double packing = 0.5470735;  // Zhang and Torquato, Phys. Rev. E 88, 053312 (2013).
    constexpr double limit = 4.5;
    constexpr int boxes = 4;
    constexpr double side = 1895;
    const Box2 box{.high = {side, side}};
    const auto lattice = detail::make_lattice({.box = box, .boundary = Boundary::periodic}, 1);
    const double cells_per_unit = static_cast<double>(lattice.axes[0].cells.size()) / side;

    Sampler sampler;
    double count = 0;
    // Waves with the period of a cell, and of the pixels of rounds 1 and 2.
    std::array<double, 3> cosines{};
    std::array<double, 3> sines{};
    for (std::uint64_t seed = 0; seed < boxes; ++seed) {
        const auto points = sampler.sample(
            box, on_subject({.radius = 1, .boundary = Boundary::periodic, .seed = seed}));
        count += static_cast<double>(points.size());
        for (const Point2<double>& point : points) {
            for (const double coordinate : point) {
                const double cells = coordinate * cells_per_unit;
                double cosine = std::cos(2 * pi * (cells - std::floor(cells)));
                double sine = std::sin(2 * pi * (cells - std::floor(cells)));
                for (int octave = 0; octave < 3; ++octave) {
                    cosines[octave] += cosine;
                    sines[octave] += sine;
                    sine = 2 * sine * cosine;
                    cosine = 2 * cosine * cosine - 1;
                }
            }
        }
    }

    const double expected = boxes * side * side * packing / (pi / 4);
    CHECK(std::abs(count - expected) / std::sqrt(0.059 * expected) < limit);
    for (int octave = 0; octave < 3; ++octave) {
        CAPTURE(octave);
        CHECK(std::abs(cosines[octave]) / std::sqrt(count) < limit);
        CHECK(std::abs(sines[octave]) / std::sqrt(count) < limit);
    }
}

TEST_CASE("an open window is as dense at its edge as in its middle") {
    constexpr int bins = 40;  // Half a radius each.
    std::array<double, bins> histogram{};
    double total = 0;
    Sampler sampler;
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        const Options options{.radius = 0.05, .boundary = Boundary::open, .seed = seed};
        for (const Point2<double>& point : sampler.sample({}, on_subject(options))) {
            for (const double coordinate : point)
                ++histogram.at(static_cast<int>(coordinate * bins));
            total += 2;
        }
    }
    // Blue noise varies less than a Poisson count. A hard wall would stand 70 deviations out.
    for (const double count : histogram) {
        CHECK(std::abs(count - total / bins) < 4 * std::sqrt(total / bins));
    }
}

}  // namespace dartfield::test
