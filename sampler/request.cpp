#include "dartfield/request.hpp"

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

namespace {

template <typename Box>
void check_corners(const Box& box) {
    for (std::size_t axis = 0; axis < box.low.size(); ++axis) {
        const double low = box.low[axis];
        const double high = box.high[axis];
        if (std::isfinite(high - low) && low < high) continue;
        throw InvalidRequest(std::string("the box runs from ") + detail::exact_text(low) + " to " +
                             detail::exact_text(high) + " in " + "xyz"[axis] +
                             ": give finite corners, the low one first");
    }
}

}  // namespace

void validate(const Box2& box) {
    check_corners(box);
}

template <std::same_as<Box3> Box>
void validate(const Box& box) {
    check_corners(box);
}

template void validate(const Box3& box);

}  // namespace dartfield
