#include "c/polygon.hpp"

#include "c/status.hpp"

using namespace dartfield;
using namespace dartfield::c;

std::vector<Ring> c::to_rings(const dartfield_ring* polygon, std::size_t ring_count) {
    std::vector<Ring> rings;
    for (const dartfield_ring& element : required_array(polygon, ring_count, "polygon")) {
        const dartfield_ring& given = required_struct(&element, "polygon");
        rings.push_back(
            {.vertices = required_points(given.vertices, given.vertex_count, "vertices"),
             .is_hole = given.is_hole});
    }
    return rings;
}

std::vector<dartfield_ring> c::to_c(std::span<const Ring> polygon) {
    std::vector<dartfield_ring> rings;
    for (const Ring& ring : polygon) {
        rings.push_back({.vertices = reinterpret_cast<const double*>(ring.vertices.data()),
                         .vertex_count = ring.vertices.size(),
                         .is_hole = ring.is_hole,
                         .reserved = {}});
    }
    return rings;
}

dartfield_status dartfield_bounds(const dartfield_ring* polygon, size_t ring_count,
                                  dartfield_domain* domain) {
    return guarded([&] {
        const Box2 box = bounds(to_rings(polygon, ring_count));
        dartfield_domain& result = required(domain, "domain");
        result = {};
        std::ranges::copy(box.low, result.low);
        std::ranges::copy(box.high, result.high);
    });
}
