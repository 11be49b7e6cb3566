// What can be said of any job's size on the host, without sampling or starting a backend.
#pragma once

#include <cstdint>

#include "sampler/job.hpp"

namespace dartfield::detail {

/// A number of points that no seed exceeds. Throws `InvalidRequest` if there is no telling, or if
/// no machine could address them.
[[nodiscard]] std::uint64_t most_points(const Job& job);

/// The job's work, in the points of a plain box that take as long. It is only right to a factor of
/// two or so. No map may be on a device.
[[nodiscard]] double rough_work(const Job& job);

}  // namespace dartfield::detail
