// Thins a cloud by radius, and then one that is part of larger records by count.
#include <dartfield/dartfield.hpp>

#include <array>
#include <cstdint>
#include <iostream>
#include <random>
#include <vector>

namespace {

struct Echo {
    float x, y, z;
    float intensity;
};

}  // namespace

int main() {
    std::mt19937 bits(1);
    std::normal_distribution<float> noise;
    std::vector<Echo> echoes(100'000);
    std::vector<dartfield::Point3<double>> scan;
    for (Echo& echo : echoes) {
        echo = {noise(bits), noise(bits), noise(bits) / 100, 1};
        scan.push_back({echo.x, echo.y, echo.z});
    }

    const dartfield::Thinned thinned = dartfield::thin(dartfield::cloud_of(scan), {.radius = 0.05});
    std::cout << "kept " << thinned.indices.size() << " of " << scan.size() << '\n';

    dartfield::Sampler sampler;  // Keeps its working memory for the next frame.
    const dartfield::Cloud cloud{.data = echoes.data(),
                                 .count = echoes.size(),
                                 .is_float32 = true,
                                 .point_bytes = sizeof(Echo),
                                 .memory = dartfield::Memory::host};
    std::array<std::uint64_t, 512> indices{};
    const dartfield::Summary summary = sampler.thin_into(
        cloud, {.count = indices.size()}, {indices.data(), indices.size(), cloud.memory});
    std::cout << "kept " << summary.count << ", at least " << summary.radius << " apart\n";
}
