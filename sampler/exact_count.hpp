// An exact count: a radius that gives slightly more points, less the latest to arrive. That is
// dart throwing stopped at the count, so it is spaced and unbiased, though not maximal.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sampler/engine.hpp"

namespace dartfield::detail {

/// The latest round that still leaves several times the surplus to come.
[[nodiscard]] int choose_late_round(double count, double expected);

/// Where a period caps the radius, all the extra points are made, held and dropped. Throws
/// `InvalidRequest` if they would be too many.
void check_surplus(double expected, double wanted);

/// Sorts late points by arrival, and returns their number.
std::size_t put_in_order(std::vector<LatePoint>& late);

/// Writes late points to the front of a destination that has room for them.
void append_points(Engine& engine, const Lattice& lattice, std::span<const LatePoint> late,
                   const Destination& destination);

/// The radius that is tried first, and nearly always kept.
[[nodiscard]] double first_radius(const LatticeRequest& request, std::uint64_t count);

/// Writes `count` points to a destination that has room for them, and returns their radius.
///
/// Points of the early rounds come in the usual spatial order, and the few late ones after them in
/// order of arrival. So the job nearly always takes one pass, and only late points are ever held
/// back.
[[nodiscard]] double fill_exact_count(Engine& engine, const LatticeRequest& request,
                                      std::uint64_t count, const Destination& destination,
                                      const std::function<void(double)>& checkpoint);

}  // namespace dartfield::detail
