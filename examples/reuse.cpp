#include <cstdio>
#include <dartfield/dartfield.hpp>
#include <vector>

int main() {
    const dartfield::Box2 tile;
    dartfield::Options options{.radius = 0.01, .boundary = dartfield::Boundary::periodic};
    std::vector<dartfield::Point2<float>> buffer(dartfield::count_bound(tile, options));

    dartfield::Sampler sampler;
    for (options.seed = 0; options.seed < 10; ++options.seed) {
        const auto summary = sampler.sample_into<float>(tile, options, buffer);
        std::printf("%zu points\n", static_cast<std::size_t>(summary.count));
    }
}
