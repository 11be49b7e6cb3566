#include "sampler/cpu/pack.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

namespace dartfield::detail::cpu {
namespace {

/// The cells that a thread counts or writes at one go.
constexpr int chunk_cells = 1 << 15;

template <Coordinate Real>
void write_points(const Lattice lattice, const Batch batch, const Offset* grid, Range<int> cells,
                  std::span<Point2<Real>> out) {
    std::array<int, stripe_width> occupied;
    for (int index = cells.begin; index < cells.end;) {
        const auto [x, y] = batch.cell_at(index);
        const int length = std::min(batch.run_length(x), cells.end - index);
        const Offset* const words = grid + index;
        // A third of the cells hold a point, at random: listing them first avoids a branch.
        std::size_t count = 0;
        for (int step = 0; step < length; ++step) {
            occupied[count] = step;
            count += is_point(words[step]);
        }
        count = std::min(count, out.size());
        for (std::size_t point = 0; point < count; ++point) {
            const int step = occupied[point];
            out[point] = lattice.point<Real>(batch.site_at(x + step, y, words[step]));
        }
        out = out.subspan(count);
        index += length;
    }
}

}  // namespace

std::uint64_t pack_points(const Task& task, const Offset* grid, const Destination& destination,
                          int threads) {
    const Range<int> all{0, task.batch.cell_count()};
    const int chunks = divide_up(all.end, chunk_cells);
    const auto cells_of = [all](int chunk) {
        return Range<int>{chunk * chunk_cells, (chunk + 1) * chunk_cells}.within(all);
    };
    std::vector<std::uint64_t> starts(chunks + 1);
#pragma omp parallel num_threads(threads)
    {
#pragma omp for
        for (int chunk = 0; chunk < chunks; ++chunk) {
            const Range<int> cells = cells_of(chunk);
            int count = 0;
            for (int cell = cells.begin; cell < cells.end; ++cell) count += is_point(grid[cell]);
            starts[chunk + 1] = count;
        }
#pragma omp single
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
#pragma omp for nowait
        for (int chunk = 0; chunk < chunks; ++chunk) {
            const Destination room = destination.after(starts[chunk]);
            with_real(room.precision, [&]<Coordinate Real>(Real) {
                write_points<Real>(task.lattice, task.batch, grid, cells_of(chunk),
                                   {static_cast<Point2<Real>*>(room.data), room.capacity});
            });
        }
    }
    return starts.back();
}

}  // namespace dartfield::detail::cpu
