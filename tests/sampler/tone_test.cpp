// A density map's points, pooled over seeds, against what the map asks for. The radius is 1.
#include <cstdio>

#include "tests/sampler/subject.hpp"
#include "tests/sampler/truth.hpp"

namespace dartfield::test {
namespace {

constexpr double points_per_area = 0.69656;

class Tone {
public:
    /// With `scale` times the seeds that CI can afford, the figures are printed too.
    Tone(Picture picture, const Box2& box, int seeds, int scale)
        : picture_(std::move(picture)), box_(box), seeds_(seeds * scale), is_loud_(scale > 1) {
        Sampler sampler;
        for (int seed = 0; seed < seeds_; ++seed) {
            const Options options{.radius = 1,
                                  .boundary = Boundary::periodic,
                                  .density = picture_.map(),
                                  .seed = static_cast<std::uint64_t>(seed)};
            for (const auto [x, y] : sampler.sample(box, on_subject(options))) xs_.push_back(x);
        }
    }

    /// Requires the points between two abscissas to be right to within a share.
    void require(const char* what, double left, double right, double tolerance) const {
        const double texel = box_.high[0] / picture_.width;
        double mass = 0;
        for (std::size_t index = 0; index < picture_.values.size(); ++index) {
            const double start = texel * static_cast<double>(index % picture_.width);
            mass += picture_.values[index] *
                    std::max(std::min(right, start + texel) - std::max(left, start), 0.0);
        }
        const double expected = points_per_area * seeds_ * mass * box_.high[1] / picture_.height;
        const auto seen = static_cast<double>(
            std::ranges::count_if(xs_, [&](double x) { return left <= x && x < right; }));
        if (is_loud_)
            std::printf("%-28s %7.1f to %7.1f: %+.2f%% of %.0f\n", what, left, right,
                        100 * (seen / expected - 1), expected);
        CAPTURE(what, left, right, seen, expected);
        CHECK(std::abs(seen - expected) <= tolerance * expected);
    }

private:
    Picture picture_;
    Box2 box_;
    int seeds_;
    bool is_loud_;
    std::vector<double> xs_;
};

void try_flat_fields(int scale) {
    for (const double density : {1.0, 0.3, 0.004}) {
        const double side = 150 / std::sqrt(density);
        Tone(Picture::of(3, 3, [&](int, int) { return density; }), {.high = {side, side}}, 1, scale)
            .require("flat", 0, side, 0.01);
    }
}

void try_ramp(int scale) {
    // It falls again, since the box is periodic.
    const Tone tone(
        Picture::of(1000, 1, [](int x, int) { return (std::min(x, 999 - x) + 0.5) / 500; }),
        {.high = {400, 800}}, 1, scale);
    for (int band = 1; band < 10; ++band) tone.require("ramp", 20 * band, 20 * band + 20, 0.015);
    tone.require("faint end of the ramp", 4, 20, 0.08);
}

/// On a map that is coarse, and on fine ones whose steps fall anywhere in a block.
void try_steps(int scale) {
    for (const double ratio : {4.0, 100.0}) {
        for (const int dense_texels : {1, 81, 83}) {
            const double width = ratio == 4 ? 32 : 96;
            const double texel = dense_texels == 1 ? 8 : 0.1;
            const Picture step =
                Picture::of(static_cast<int>(std::lround(width / texel)), 1,
                            [&](int x, int) { return x < dense_texels ? 1 : 1 / ratio; });
            const Tone tone(step, {.high = {width, 3000}}, ratio == 4 ? 2 : 6, scale);
            const double edge = texel * dense_texels;
            tone.require(ratio == 4 ? "4:1, dense side" : "100:1, dense side", edge - 1, edge,
                         0.04);
            tone.require(ratio == 4 ? "4:1, sparse side" : "100:1, sparse side", edge,
                         edge + 2 * std::sqrt(ratio), 0.05);
        }
    }
}

void try_textures(int scale) {
    Random random(3);
    const Box2 box{.high = {300, 300}};
    for (const double faint : {0.0, 0.01}) {
        Tone(Picture::of(900, 900, [&](int, int) { return random.below(4) == 0 ? 1 : faint; }), box,
             1, scale)
            .require("dither", 0, 300, 0.035);
    }
    const auto detail_at_every_scale = [&](int x, int y) {
        double level = random.between(-0.3, 0.3);
        for (int wave = 1; wave < 6; ++wave)
            level += std::sin((x + 40 * wave) * 0.02 * wave * wave) *
                     std::cos(y * 0.015 * wave * wave) / wave;
        return std::clamp(0.4 + 0.5 * level, 0.0, 1.0);
    };
    Tone(Picture::of(400, 400, detail_at_every_scale), box, 2, scale)
        .require("picture", 0, 300, 0.01);
}

}  // namespace

TEST_CASE("a flat density gives its share of the points") {
    try_flat_fields(1);
}
TEST_CASE("every band of a ramp has its tone") {
    try_ramp(1);
}
TEST_CASE("a step in density has no ridge and no moat") {
    try_steps(1);
}
TEST_CASE("dither and fine detail keep their tone") {
    try_textures(1);
}

TEST_CASE("the figures of tone", "[.tone]") {
    for (const auto measure : {try_flat_fields, try_ramp, try_steps, try_textures}) measure(30);
}

}  // namespace dartfield::test
