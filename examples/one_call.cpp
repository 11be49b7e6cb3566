#include <cstdio>
#include <dartfield/dartfield.hpp>

int main() {
    const dartfield::Box2 screen{.low = {0, 0}, .high = {1920, 1080}};
    const auto points = dartfield::sample(screen, {.radius = 10, .seed = 7});
    for (const auto [x, y] : points) std::printf("%g %g\n", x, y);
}
