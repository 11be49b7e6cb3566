// The regions, maps and classes that `dartfield bench` samples. Each is made for a number of
// points, in the unit square.
#pragma once

#include <cstdint>
#include <vector>

#include "dartfield/request.hpp"

namespace dartfield::bench {

/// Owns what its options show, so it stays where it was made.
struct Scene {
    Options options;
    std::vector<std::uint8_t> bytes;
    std::vector<float> floats;
    std::vector<Point2<double>> points;
    std::vector<Ring> rings;
};

/// Sets the radius or the classes, and whatever else the scene has.
using MakeScene = void(Scene& scene, double points);

/// 2048 x 2048 bytes, with shading, edges and noise.
MakeScene density_picture;
/// The same picture, where it is bright.
MakeScene masked_picture;
/// Two halves whose radii are 100 to 1.
MakeScene density_cliff;
MakeScene spacing_cliff;
/// 100,000 edges, with bays at every scale.
MakeScene coast;
/// A hundred squares that cover a 500th of the box.
MakeScene islands;
/// One fixed point for every eight new ones.
MakeScene around_fixed_points;
/// Three, of radii 8, 3 and 1, each until it is full.
MakeScene three_classes;
MakeScene progressive_box;

}  // namespace dartfield::bench
