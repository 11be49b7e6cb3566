#include "render/recorder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "render/raster_engine.hpp"
#include "sampler/text.hpp"

namespace dartfield::detail::gl {

void Recorder::begin_tile(const Lattice& lattice, const Tile& tile) {
    lattice_ = lattice;
    tile_ = tile;
    if (!recording_.coverage.empty()) return;
    for (int axis = 0; axis < 2; ++axis) {
        const LatticeAxis& along = lattice.axes[axis];
        recording_.area.low[axis] = along.coordinate<double>(along.cells.begin * sites_per_cell);
        recording_.area.high[axis] = along.coordinate<double>(along.cells.end * sites_per_cell);
    }
    recording_.width = static_cast<int>(lattice.axes[0].cells.size()) * texels_per_cell;
    recording_.height = static_cast<int>(lattice.axes[1].cells.size()) * texels_per_cell;
    recording_.coverage.assign(std::size_t{1} * recording_.width * recording_.height, UINT8_MAX);
}

void Recorder::add(std::vector<Point2<double>>& list, Place place, int shift) const {
    if (!tile_.columns.stored.contains(place.x) || !tile_.rows.stored.contains(place.y)) return;
    const auto site = [&](const TileAxis& axis, int cell, int offset) {
        return (axis.first_cell + cell) * sites_per_cell + offset + shift;
    };
    list.push_back(lattice_.point<double>({site(tile_.columns, place.x, offset_x(place.offset)),
                                           site(tile_.rows, place.y, offset_y(place.offset))}));
}

void Recorder::add_throws(Round round, std::span<const Place> pixels,
                          std::span<const ListedDart> darts) {
    if (round.index() == std::ssize(recording_.rounds)) {
        recording_.rounds.push_back({.sides = {round.pixel_side() * lattice_.axes[0].pitch,
                                               round.pixel_side() * lattice_.axes[1].pitch}});
    }
    dartfield::gl::RecordedRound& own = recording_.rounds[round.index()];
    for (const Place pixel : pixels) add(own.pixels, pixel, round.pixel_side() / 2);
    for (const ListedDart dart : darts) add(own.darts, {dart.x, dart.y, offset_of(dart.tie_break)});
}

void Recorder::add_kept(Round round, Stepper& stepper) {
    std::vector<Place> places(stepper.count_points(round));
    stepper.write_points(places.data());
    std::vector<Point2<double>>& kept = recording_.rounds[round.index()].kept;
    for (const Place place : places) {
        if (!tile_.delivers(place.x, place.y, place.offset)) continue;
        add(kept, place);
        for (double& coordinate : kept.back())
            coordinate = delivered(coordinate, lattice_.precision);
    }
}

void Recorder::add_coverage(Round round, const Coverage& coverage) {
    const auto in_texels = [](Range<int> cells) {
        return Range<int>{cells.begin * texels_per_cell, cells.end * texels_per_cell};
    };
    const Range<int> columns = in_texels(tile_.columns.stored);
    const Range<int> rows = in_texels(tile_.rows.stored);
    const std::int64_t left =
        (tile_.columns.first_cell - lattice_.axes[0].cells.begin) * texels_per_cell;
    const std::int64_t bottom =
        (tile_.rows.first_cell - lattice_.axes[1].cells.begin) * texels_per_cell;
    for (int y = rows.begin; y < rows.end; ++y) {
        for (int x = columns.begin; x < columns.end; ++x) {
            std::uint8_t& own = recording_.coverage[(bottom + y) * recording_.width + left + x];
            if (coverage.texels[y * coverage.pitch + x] == coverage.mark)
                own = std::min(own, static_cast<std::uint8_t>(round.index()));
        }
    }
}

}  // namespace dartfield::detail::gl

namespace dartfield::gl {
namespace {

void check_size(const Box2& box, double radius) {
    const auto cells_along = [&](int axis) {
        return std::ceil((box.high[axis] - box.low[axis]) / radius * std::numbers::sqrt2);
    };
    if (cells_along(0) * cells_along(1) <= max_recorded_cells) return;
    throw InvalidRequest("the box has " + detail::rough_text(cells_along(0) * cells_along(1)) +
                         " cells, and rounds are recorded for at most " +
                         detail::rough_text(max_recorded_cells) + ": give a larger radius");
}

}  // namespace

template <Coordinate Real>
Recording record_rounds(const Box2& box, const Options& options, Context context) {
    if (!options.classes.empty() || options.density || options.spacing) {
        throw InvalidRequest(
            "rounds are recorded only for one radius: drop the classes, density and spacing");
    }
    detail::gl::Recorder recorder;
    Sampler sampler([&](std::optional<int> /*device*/) {
        return detail::gl::make_raster_engine(context, std::nullopt, detail::gl::Route::host,
                                              &recorder);
    });
    Options plain = options;
    plain.progressive = false;
    plain.device.reset();
    plain.backend = Backend::cpu;
    // A search for a count, or a result that outgrows its room, would be recorded more than once.
    if (plain.count && !plain.radius) {
        plain.radius = sampler.sample<Real>(box, plain).summary().radius;
        plain.count.reset();
    }
    const std::uint64_t room = count_bound(box, plain);
    check_size(box, *plain.radius);
    std::vector<Point2<Real>> points(room);
    plain.backend = Backend::raster;
    sampler.sample_into(box, plain, std::span(points));

    Recording recording = recorder.finish();
    recording.radius = *plain.radius;
    while (!recording.rounds.empty() && recording.rounds.back().pixels.empty())
        recording.rounds.pop_back();
    return recording;
}

template Recording record_rounds<float>(const Box2&, const Options&, Context);
template Recording record_rounds<double>(const Box2&, const Options&, Context);

}  // namespace dartfield::gl
