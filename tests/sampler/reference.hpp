// The definition, read as plainly as it can be: one grid, one dart at a time. It shares the
// pattern's rules with the backends, and nothing else.
#pragma once

#include <cstdint>
#include <vector>

#include "sampler/pattern/lattice.hpp"

namespace dartfield::test {

enum class Skipping : std::uint8_t {
    /// Every pixel of every round throws. Only lattices with few rounds are small enough.
    nothing,
    /// A pixel is dropped once a single point conflicts with its four corner sites.
    covered_pixels,
};

/// The kept darts that lie in the box, in order of arrival.
std::vector<detail::Site> throw_one_at_a_time(const detail::Lattice& lattice, Skipping skipping);

/// Stripe by stripe, and then row by row of cells.
void sort_into_output_order(std::vector<detail::Site>& sites, const detail::Lattice& lattice);

}  // namespace dartfield::test
