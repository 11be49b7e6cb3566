// Helpers that the tests of the C interface share.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "dartfield/dartfield.h"
#include "dartfield/dartfield.hpp"
#include "tests/catch.hpp"

namespace dartfield::test {

inline constexpr dartfield_domain unit_square{.high = {1, 1}};

template <Coordinate Real>
inline constexpr dartfield_dtype dtype_of =
    std::same_as<Real, float> ? DARTFIELD_DTYPE_F32 : DARTFIELD_DTYPE_F64;

template <typename Handle>
using Owner = std::unique_ptr<Handle, void (*)(Handle*)>;

inline void require_ok(dartfield_status status) {
    INFO(dartfield_last_error());
    REQUIRE(status == DARTFIELD_OK);
}

/// The message of a call that must have been refused.
inline std::string refusal(dartfield_status status) {
    CHECK(status == DARTFIELD_INVALID_REQUEST);
    return dartfield_last_error();
}

inline Owner<dartfield_sampler> new_sampler(
    dartfield_context context = DARTFIELD_CONTEXT_HEADLESS) {
    dartfield_sampler* sampler = nullptr;
    require_ok(dartfield_sampler_create(context, &sampler));
    return {sampler, dartfield_sampler_destroy};
}

/// Samples and discards the points.
inline dartfield_status try_sample(dartfield_sampler* sampler, const dartfield_options& options,
                                   const dartfield_domain& domain = unit_square) {
    dartfield_points* points = nullptr;
    dartfield_summary summary{};
    const dartfield_status status = dartfield_sample(sampler, &domain, &options, &points, &summary);
    CHECK((points != nullptr) == (status == DARTFIELD_OK));
    dartfield_points_destroy(points);
    return status;
}

/// What C++ gives on the CPU.
template <Coordinate Real = double>
std::vector<Point2<Real>> cpp_points(Options options, const Box2& box = {}) {
    options.backend = Backend::cpu;
    const Points<Real> points = sample<Real>(box, options);
    return {points.begin(), points.end()};
}

inline dartfield_backend_status status_of(dartfield_backend backend) {
    std::vector<dartfield_backend_status> statuses(3);
    size_t count = 0;
    require_ok(dartfield_backends(statuses.data(), statuses.size(), &count));
    const auto found = std::ranges::find(statuses, backend, &dartfield_backend_status::backend);
    REQUIRE(found != statuses.end());
    return *found;
}

/// Ends the program as skipped if the backend cannot run here.
inline void skip_without(dartfield_backend backend) {
    const dartfield_backend_status status = status_of(backend);
    if (!status.available) skip_program(status.detail);
}

}  // namespace dartfield::test
