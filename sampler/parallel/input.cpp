#include "sampler/parallel/input.hpp"

#include <cstdint>

#include "dartfield/error.hpp"

namespace dartfield::detail {

void check_layout(const Cloud& cloud, const std::string& name) {
    const auto refuse = [&](const std::string& problem) {
        throw InvalidRequest(name + " " + problem);
    };
    if (cloud.dimension != 2 && cloud.dimension != 3)
        refuse("has " + std::to_string(cloud.dimension) + " coordinates a point: give 2 or 3");
    if (cloud.memory > Memory::device)
        refuse("is in an unknown kind of memory: give one of its constants");
    if (cloud.count > max_cloud_points) {
        refuse("has " + std::to_string(cloud.count) + " points: give at most " +
               std::to_string(max_cloud_points));
    }
    if (cloud.count > 0 && cloud.data == nullptr) refuse("has a count but no data: give both");
    const std::size_t size = cloud.is_float32 ? sizeof(float) : sizeof(double);
    if ((reinterpret_cast<std::uintptr_t>(cloud.data) | cloud.point_bytes) % size != 0) {
        refuse("is not aligned: make its address and its step multiples of " +
               std::to_string(size) + " bytes");
    }
    if (cloud.point_bytes != 0 && cloud.point_bytes < cloud.dimension * size) {
        refuse("has points only " + std::to_string(cloud.point_bytes) +
               " bytes apart: give point_bytes in bytes");
    }
}

}  // namespace dartfield::detail
