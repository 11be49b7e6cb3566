// Points in a box, inside a tetrahedron, and on its surface.
#include <dartfield/dartfield.hpp>

#include <iostream>
#include <vector>

int main() {
    const auto grains = dartfield::sample(dartfield::Box3{.high = {2, 2, 2.5}}, {.radius = 0.1});
    std::cout << grains.size() << " in the box\n";

    const std::vector<dartfield::Point3<double>> vertices{
        {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const std::vector<dartfield::Triangle> triangles{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
    const dartfield::Mesh mesh{dartfield::cloud_of(vertices), triangles.data(), triangles.size()};

    const auto inside = dartfield::sample(dartfield::Solid{mesh, 0.025}, {.radius = 0.05});
    std::cout << inside.size() << " inside\n";

    const auto hairs = dartfield::sample<float>(dartfield::Surface{mesh}, {.count = 1000});
    std::cout << "point 0 is on triangle " << hairs.faces()[0] << ", whose normal has a z of "
              << hairs.normals()[0][2] << '\n';
}
