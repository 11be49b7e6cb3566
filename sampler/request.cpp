#include "dartfield/request.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "dartfield/error.hpp"
#include "sampler/text.hpp"

namespace dartfield {

std::string_view name(Boundary boundary) {
    constexpr std::array names{"hard", "periodic", "open"};
    return names.at(static_cast<std::size_t>(boundary));
}

std::string_view name(Backend backend) {
    constexpr std::array names{"auto", "cuda", "cpu", "raster"};
    return names.at(static_cast<std::size_t>(backend));
}

void validate(const Box2& box) {
    for (int axis = 0; axis < 2; ++axis) {
        const double low = box.low[axis];
        const double high = box.high[axis];
        if (std::isfinite(high - low) && low < high) continue;
        throw InvalidRequest(std::string("the box runs from ") + detail::exact_text(low) + " to " +
                             detail::exact_text(high) + " in " + "xy"[axis] +
                             ": give finite corners, the low one first");
    }
}

Box2 bounds(std::span<const Ring> polygon) {
    Box2 box{.low = {HUGE_VAL, HUGE_VAL}, .high = {-HUGE_VAL, -HUGE_VAL}};
    for (const Ring& ring : polygon) {
        for (const Point2<double>& vertex : ring.vertices) {
            for (int axis = 0; axis < 2; ++axis) {
                if (!std::isfinite(vertex[axis])) {
                    throw InvalidRequest("a vertex of the polygon has a coordinate of " +
                                         detail::exact_text(vertex[axis]) + ": give finite ones");
                }
                box.low[axis] = std::min(box.low[axis], vertex[axis]);
                box.high[axis] = std::max(box.high[axis], vertex[axis]);
            }
        }
    }
    if (!(box.low[0] < box.high[0] && box.low[1] < box.high[1])) {
        throw InvalidRequest("the polygon has no area: give rings of three or more vertices");
    }
    return box;
}

}  // namespace dartfield
