#include "analysis/body.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "analysis/surface_search.hpp"
#include "dartfield/error.hpp"

namespace dartfield::analysis {
namespace {

/// The SplitMix64 finaliser.
std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

std::uint64_t hash_of(const Vec3& from, const Vec3& to) {
    std::uint64_t hash = 1;
    for (const Vec3& end : {from, to}) {
        // Adding 0 turns -0 into 0.
        for (const double value : end) hash = mixed(hash + std::bit_cast<std::uint64_t>(value + 0));
    }
    return hash;
}

/// Edges that pair up cancel in these sums, so no vertex has to be welded and no edge stored.
struct EdgeSums {
    std::uint64_t directed = 0;
    std::uint64_t undirected = 0;

    void add(const Facet& facet) {
        for (std::size_t index = 0; index < 3; ++index) {
            const Vec3& from = facet.corners[index];
            const Vec3& to = facet.corners[(index + 1) % 3];
            const std::uint64_t forward = hash_of(from, to);
            const std::uint64_t backward = hash_of(to, from);
            directed += forward - backward;
            undirected ^= forward ^ backward;
        }
    }
};

bool is_oriented(const std::vector<Facet>& facets) {
    // A face with no area may be a stray, or may be what closes a T-junction.
    EdgeSums proper;
    EdgeSums flat;
    for (const Facet& facet : facets) (facet.has_area() ? proper : flat).add(facet);
    if (proper.directed == 0 || proper.directed + flat.directed == 0) return true;
    if (proper.undirected == 0 || proper.undirected == flat.undirected) return false;
    throw InvalidRequest("the mesh is not closed, so it has no inside: mend its holes");
}

std::vector<Site<3>> centres_of(const std::vector<Facet>& facets) {
    std::vector<Site<3>> centres;
    centres.reserve(facets.size());
    for (const Facet& facet : facets) centres.push_back({facet.centre(), centres.size()});
    return centres;
}

struct Crossing {
    /// 1 or -1 by the way that the facet faces, or 0 if there is no crossing.
    int sign = 0;
    double height = 0;
};

/// Where the vertical line through a place crosses a facet. Each edge is judged by itself and
/// exactly, so a line through an edge or a vertex neither slips between facets nor counts twice.
Crossing crossing(const Facet& facet, const Vec3& place) {
    const std::array corners{facet.corners[0] - place, facet.corners[1] - place,
                             facet.corners[2] - place};
    int sign = 0;
    double weights = 0;
    double weighted_heights = 0;
    for (std::size_t index = 0; index < 3; ++index) {
        const Vec3& from = corners[index];
        const Vec3& to = corners[(index + 1) % 3];
        const double weight = determinant(from[0], from[1], to[0], to[1]);
        sign +=
            (from[1] <= 0 && to[1] > 0 && weight > 0) - (to[1] <= 0 && from[1] > 0 && weight < 0);
        weights += weight;
        weighted_heights += weight * corners[(index + 2) % 3][2];
    }
    return sign != 0 ? Crossing{sign, weighted_heights / weights} : Crossing{};
}

constexpr std::size_t facets_in_leaf = 6;

}  // namespace

Body::Body(std::vector<Facet> facets, int threads)
    : facets_(std::move(facets)),
      is_oriented_(is_oriented(facets_)),
      tree_(centres_of(facets_), {}, threads, facets_in_leaf) {
    tree_.widen([&](const Site<3>& site) { return facets_[site.index].bounds(); });
    for (const Facet& facet : facets_) {
        if (facet.has_area()) bounds_ = bounds_.joined(facet.bounds());
    }
}

Body::Windings Body::windings(const Vec3& place, double margin) const {
    const Bounds<3> ray{{place[0], place[1], place[2] - margin}, {place[0], place[1], infinity}};
    Windings found;
    const auto cross_leaf = [&](std::size_t leaf) {
        for (const Site<3>& site : tree_.leaf_sites(leaf)) {
            const Facet& facet = facets_[site.index];
            if (!facet.bounds().meets(ray)) continue;
            const auto [sign, height] = crossing(facet, place);
            const int turns = is_oriented_ ? sign : std::abs(sign);
            if (height > margin) found.above += turns;
            if (height > -margin) found.below += turns;
        }
        return true;
    };
    tree_.visit_leaves([&](const Bounds<3>& bounds) { return bounds.meets(ray); }, cross_leaf);
    return found;
}

bool Body::encloses(const Vec3& place) const {
    return is_inside(windings(place, 0).above);
}

std::optional<Body::Contact> Body::nearest(const Vec3& place, double limit) const {
    PointTree<3>::Query query{.origin = place, .squared_limit = limit * limit};
    const Facet* found = nullptr;
    tree_.visit_near(query, {}, [&](const Site<3>& site) {
        const Facet& facet = facets_[site.index];
        const double height = dot(place - facet.corners[0], facet.normal);
        if (height * height >= query.squared_limit || !facet.has_area()) return;
        const double distance = facet.squared_distance(place);
        if (distance >= query.squared_limit) return;
        query.squared_limit = distance;
        found = &facet;
    });
    if (found == nullptr) return std::nullopt;
    return Contact{found, std::sqrt(query.squared_limit)};
}

// The column under each roof, less that under each floor. A face inside another body is neither.
double Body::volume_in(const Bounds<3>& box, Team& team) const {
    Bounds<3> shaft = box;
    shaft.low[2] = bounds_.low[2];
    shaft.high[2] = bounds_.high[2];
    const std::vector<Facet> pieces = pieces_of(facets_, shaft);
    // Faces this close lie on one another, and share one column.
    const double margin = 1e-9 * bounds_.longest_side() +
                          1e-14 * std::ranges::max(upper(bounds_.high, bounds_.low * -1));
    return team.sum(pieces.size(), facets_per_batch, [&](std::size_t begin, std::size_t end) {
        double volume = 0;
        for (const Facet& piece : std::span(pieces).subspan(begin, end - begin)) {
            const Vec3 centre = piece.centre();
            const auto [above, below] = windings(centre, margin);
            if (is_inside(above) == is_inside(below)) continue;
            const double column = piece.area() * std::abs(piece.normal[2]) *
                                  (box.clamp(centre)[2] - box.low[2]) / std::abs(above - below);
            volume += is_inside(below) ? column : -column;
        }
        return volume;
    });
}

}  // namespace dartfield::analysis
