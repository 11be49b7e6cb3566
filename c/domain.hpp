// Translates domains, meshes and clouds between C and C++.
#pragma once

#include <concepts>

#include "dartfield/dartfield.h"
#include "dartfield/space.hpp"

namespace dartfield::c {

[[nodiscard]] Cloud to_cloud(const dartfield_cloud_span* cloud, const char* name);
[[nodiscard]] dartfield_cloud_span to_c(const Cloud& cloud);

[[nodiscard]] bool is_in_space(const dartfield_domain* domain);
/// Each refuses a domain of the other dimension.
[[nodiscard]] Box2 to_box(const dartfield_domain* domain);
[[nodiscard]] Domain3 to_domain_3d(const dartfield_domain* domain);

template <typename Domain>
inline constexpr int dimension_of = std::same_as<Domain, Box2> ? 2 : 3;

/// Calls `action` with a `Box2` or a `Domain3`.
template <typename Action>
auto with_domain(const dartfield_domain* domain, const Action& action) {
    return is_in_space(domain) ? action(to_domain_3d(domain)) : action(to_box(domain));
}

}  // namespace dartfield::c
