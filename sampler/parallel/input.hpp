// The caller's arrays, where an executor can read them.
#pragma once

#include <cstddef>
#include <string>

#include "dartfield/space.hpp"
#include "sampler/parallel/array.hpp"
#include "sampler/pattern/rule.hpp"

namespace dartfield::detail {

/// A cloud, as kernels read it.
struct CloudView {
    const std::byte* data;
    std::size_t count;
    std::size_t point_bytes;
    int dimension;
    bool is_float32;

    [[nodiscard]] DARTFIELD_RULE double at(std::size_t index, int axis) const {
        const std::byte* const point = data + index * point_bytes;
        return is_float32 ? reinterpret_cast<const float*>(point)[axis]
                          : reinterpret_cast<const double*>(point)[axis];
    }
};

/// Throws `InvalidRequest` unless the cloud can be read. `name` is such as "the cloud".
void check_layout(const Cloud& cloud, const std::string& name);

/// For a cloud whose layout has been checked, where it lies.
inline CloudView view_of(const Cloud& cloud) {
    const std::size_t packed =
        cloud.dimension * (cloud.is_float32 ? sizeof(float) : sizeof(double));
    return {static_cast<const std::byte*>(cloud.data), cloud.count,
            cloud.point_bytes != 0 ? cloud.point_bytes : packed, cloud.dimension, cloud.is_float32};
}

/// For a cloud whose layout has been checked. Its points may be copied into `storage`.
template <typename Executor>
CloudView import_cloud(Executor& executor, const Cloud& cloud, const std::string& name,
                       Array<std::byte>& storage) {
    CloudView view = view_of(cloud);
    const std::size_t last = cloud.dimension * (cloud.is_float32 ? sizeof(float) : sizeof(double));
    const std::size_t bytes = cloud.count == 0 ? 0 : (cloud.count - 1) * view.point_bytes + last;
    view.data = static_cast<const std::byte*>(
        executor.import(cloud.data, bytes, cloud.memory, name, storage));
    return view;
}

}  // namespace dartfield::detail
