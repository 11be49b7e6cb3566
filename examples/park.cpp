#include <array>
#include <cstdio>
#include <dartfield/dartfield.hpp>
#include <vector>

int main() {
    using Outline = std::vector<dartfield::Point2<double>>;
    const Outline fence{{0, 0}, {100, 10}, {90, 70}, {5, 60}};
    const Outline pond{{40, 25}, {65, 30}, {50, 50}};
    const std::array park{dartfield::Ring{fence}, dartfield::Ring{pond, true}};
    const std::array<float, 4> soil{1, 0.7F, 0.4F, 0.1F};  // From west to east.

    const auto plants = dartfield::sample(
        dartfield::bounds(park),
        {.classes = {{.radius = 10, .count = 12}, {.radius = 1}},
         .polygon = park,
         .density = dartfield::Map{.data = soil.data(), .width = 4, .height = 1}});
    for (std::size_t index = 0; index < plants.size(); ++index) {
        std::printf("%s at %g %g\n", plants.classes()[index] == 0 ? "oak" : "fern",
                    plants[index][0], plants[index][1]);
    }
}
