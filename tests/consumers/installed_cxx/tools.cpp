#include <dartfield/check.hpp>
#include <dartfield/dartfield.hpp>
#include <dartfield/io.hpp>

int main() {
    const auto points = dartfield::sample({}, {.radius = 0.1});
    dartfield::io::PointWriter("points.png").write(points, {.radius = 0.1});
    return dartfield::check(points, {.radius = 0.1}).too_close == 0 ? 0 : 1;
}
