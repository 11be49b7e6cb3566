// Builds an `Outline`: each edge is cut into a piece for each row of bins, and each piece is
// entered in the bins that it passes through.
#pragma once

#include <cmath>
#include <cstdint>
#include <utility>

#include "dartfield/error.hpp"
#include "sampler/pattern/lattice.hpp"
#include "sampler/region/outline.hpp"
#include "sampler/region/rings.hpp"

namespace dartfield::detail {

/// The memory behind an `Outline`.
struct OutlineStorage {
    BinStorage bins;
    Array<Edge> edges;
    Array<std::uint64_t> windings;
    Array<std::uint8_t> edge_bits;
    Outline view;
};

/// Which bins the edges of a path are entered in. It errs on the wide side.
struct EdgeCutter {
    const Point2<double>* vertices;
    Index first_hole_vertex;
    BinGrid grid;

    struct Piece {
        Index edge;
        int row;
    };

    [[nodiscard]] DARTFIELD_RULE Edge edge(Index index) const {
        return {vertices[index], vertices[index + 1]};
    }

    /// None for the gap between two rings, a repeated vertex, or the rows beyond the area.
    [[nodiscard]] DARTFIELD_RULE Range<int> rows(Index index) const {
        const Edge whole = edge(index);
        if (!(whole.span() > 0)) return {};
        const Rect bounds = whole.bounds().widened(slack(whole));
        return Range<int>{grid.bin(1, bounds.low[1]), grid.bin(1, bounds.high[1]) + 1}.within(
            {1, grid.counts[1] - 1});
    }

    [[nodiscard]] DARTFIELD_RULE Range<int> columns(Piece piece) const {
        const Edge whole = edge(piece.edge);
        const double margin = slack(whole);
        Rect part = whole.bounds();
        if (whole.step(1) != 0) {
            const auto x_at = [&](double y) {
                const double share = (y - whole.from[1]) / whole.step(1);
                return whole.from[0] + std::min(std::max(share, 0.0), 1.0) * whole.step(0);
            };
            const double bottom = grid.origin[1] + piece.row * grid.side;
            part =
                Edge{{x_at(bottom - margin), 0}, {x_at(bottom + grid.side + margin), 0}}.bounds();
        }
        return {grid.bin(0, part.low[0] - margin), grid.bin(0, part.high[0] + margin) + 1};
    }

    /// What a piece adds to the winding along the bottom of its row.
    [[nodiscard]] DARTFIELD_RULE int rise(Piece piece) const {
        const Edge whole = edge(piece.edge);
        return int{grid.bin(1, whole.from[1]) < piece.row} -
               int{grid.bin(1, whole.to[1]) < piece.row};
    }

    /// The `EdgeBit`s of the piece's entry in the bin with this key.
    [[nodiscard]] DARTFIELD_RULE std::uint8_t bits(Piece piece, std::uint64_t key) const {
        const auto is_to_left = [&](Point2<double> end) -> unsigned {
            return grid.bin(1, end[1]) == piece.row &&
                   grid.key(grid.bin(0, end[0]), piece.row) < key;
        };
        return static_cast<std::uint8_t>(is_to_left(edge(piece.edge).from) << starts_to_left |
                                         is_to_left(edge(piece.edge).to) << ends_to_left |
                                         unsigned{piece.edge >= first_hole_vertex} << bounds_hole);
    }

private:
    /// More than a hair, and than any rounding above.
    [[nodiscard]] DARTFIELD_RULE double slack(const Edge& whole) const {
        return 1e-3 * grid.side +
               0x1p-48 * (whole.span() + fabs(whole.from[0]) + fabs(whole.from[1]));
    }
};

struct OutlineRequest {
    const Path& path;
    /// The path's, in the executor's memory.
    const Point2<double>* vertices;
    /// All that will be asked about.
    Rect area;
    /// The least and the usual distance between points, and their number.
    double least_radius;
    double usual_radius;
    double points;
};

template <typename Executor>
OutlineStorage bin_edges(Executor& executor, const OutlineRequest& request) {
    const Path& path = request.path;
    const double most_entries = std::max(0x1p21, 8 * static_cast<double>(path.vertices.size()));
    // A bin to a point, or finer if that would leave long edges by the dozen in each.
    const double crowded = 16 * request.area.side(0) * (request.area.side(1) / path.length);
    // But never so fine that a hair or a rounding would put each edge in many more.
    const Rect& area = request.area;
    const double furthest = std::max({-area.low[0], -area.low[1], area.high[0], area.high[1]});
    const double finest =
        std::max({path.length / most_entries, 0x1p-6 * request.least_radius, 0x1p-44 * furthest});
    const BinGrid grid =
        BinGrid::over(area, std::max(std::min(request.usual_radius, crowded), finest));
    const EdgeCutter cutter{request.vertices, static_cast<Index>(path.first_hole_vertex), grid};
    const std::size_t edge_count = std::max<std::size_t>(path.vertices.size(), 1) - 1;
    const auto check_total = [](const Tally& counted) {
        if (counted.total < 1U << 30) return;
        throw InvalidRequest("the polygon's edges are too long for so small a box: clip it first");
    };

    const Tally by_edge = tally(
        executor, edge_count, [=] DARTFIELD_KERNEL(Index edge) { return cutter.rows(edge).size(); },
        8);
    check_total(by_edge);
    const Array<EdgeCutter::Piece> piece_storage(executor, by_edge.total);
    EdgeCutter::Piece* const pieces = piece_storage.data();
    executor.for_each(
        edge_count,
        [=, starts = by_edge.starts.data()] DARTFIELD_KERNEL(Index edge) {
            const Range<int> rows = cutter.rows(edge);
            std::uint64_t next = starts[edge];
            for (int row = rows.begin; row < rows.end; ++row) pieces[next++] = {edge, row};
        },
        8);

    const Tally by_piece = tally(
        executor, by_edge.total,
        [=] DARTFIELD_KERNEL(Index piece) { return cutter.columns(pieces[piece]).size(); }, 16);
    check_total(by_piece);
    Array<std::uint64_t> keys(executor, by_piece.total);
    Array<Index> owners(executor, by_piece.total);
    executor.for_each(
        by_edge.total,
        [=, starts = by_piece.starts.data(), keys = keys.data(),
         owners = owners.data()] DARTFIELD_KERNEL(Index piece) {
            const Range<int> columns = cutter.columns(pieces[piece]);
            std::uint64_t entry = starts[piece];
            for (int column = columns.begin; column < columns.end; ++column, ++entry) {
                keys[entry] = grid.key(column, pieces[piece].row);
                owners[entry] = piece;
            }
        },
        16);

    const auto groups = static_cast<std::uint64_t>(std::min(request.points / 4, 0x1p22));
    OutlineStorage outline{
        .bins = sort_into_bins(executor, grid, std::move(keys), owners, groups + by_piece.total),
        .edges = {executor, by_piece.total},
        .windings = {},
        .edge_bits = {executor, by_piece.total},
        .view = {}};
    // A piece's rise counts from its last bin on. Every row's sum is 0, so one scan serves them
    // all.
    outline.windings =
        tally(
            executor, by_piece.total,
            [=, owners = owners.data(), keys = outline.bins.keys.data(),
             edges = outline.edges.data(),
             bits = outline.edge_bits.data()] DARTFIELD_KERNEL(Index entry) {
                const EdgeCutter::Piece piece = pieces[owners[entry]];
                edges[entry] = cutter.edge(piece.edge);
                bits[entry] = cutter.bits(piece, keys[entry]);
                const bool is_last =
                    keys[entry] == grid.key(cutter.columns(piece).end - 1, piece.row);
                return as_winding(is_last ? cutter.rise(piece) : 0, bits[entry]);
            },
            16)
            .starts;
    outline.view = {outline.bins.view, outline.edges.data(), outline.edge_bits.data(),
                    outline.windings.data(), hair_per_radius * request.least_radius};
    return outline;
}

}  // namespace dartfield::detail
