// Keeps what the raster solver's lists hold, in the caller's coordinates, for `record_rounds`.
#pragma once

#include <span>
#include <utility>

#include "dartfield/gl.hpp"
#include "sampler/stepper/stepper.hpp"

namespace dartfield::detail::gl {

/// It takes of each tile only the cells that the tile stores, so halos leave no trace.
class Recorder {
public:
    void begin_tile(const Lattice& lattice, const Tile& tile);
    void add_throws(Round round, std::span<const Place> pixels, std::span<const ListedDart> darts);
    void add_kept(Round round, Stepper& stepper);
    void add_coverage(Round round, const Coverage& coverage);

    [[nodiscard]] dartfield::gl::Recording finish() { return std::move(recording_); }

private:
    /// `shift` is in sites.
    void add(std::vector<Point2<double>>& list, Place place, int shift = 0) const;

    Lattice lattice_{};
    Tile tile_{};
    dartfield::gl::Recording recording_;
};

}  // namespace dartfield::detail::gl
