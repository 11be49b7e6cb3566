// Batches and tiles cover every cell once, within their limits.
#include "sampler/tiles/tile.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

TEST_CASE("the cores of tiles partition a window, and each has its halo") {
    Random random(1);
    for (int trial = 0; trial < 3000; ++trial) {
        const std::array size{static_cast<int>(random.scale_between(1, 20'000)),
                              static_cast<int>(random.scale_between(1, 20'000))};
        const int halo = 3 + random.below(25);
        const detail::TileLimits limits{.workers = 1 + random.below(200),
                                        .max_cells = 9000 + random.below(60'000),
                                        .fixed_cost = random.below(6000)};
        CAPTURE(size, halo, limits.workers, limits.max_cells);
        const detail::Tiling tiling = plan_tiling(size, halo, limits);
        constexpr int borders = 2 * detail::tile_border;
        REQUIRE((tiling[0].tile_size + borders) * (tiling[1].tile_size + borders) <=
                limits.max_cells);

        for (int axis = 0; axis < 2; ++axis) {
            const detail::AxisTiling& along = tiling[axis];
            bool is_sound = along.tile_size <= detail::max_tile_side;
            int covered = 0;
            for (int tile = 0; tile < along.count; ++tile) {
                const auto core = along.core(tile);
                const auto extent = along.extent(tile);
                const auto wanted = core.widened(halo).within({0, size[axis]});
                const bool is_inner = tile > 0 && tile + 1 < along.count;
                is_sound &= core.begin == covered && core.size() >= (is_inner ? 6 : 1);
                is_sound &= extent.begin == wanted.begin && extent.end == wanted.end;
                is_sound &= extent.size() <= along.tile_size;
                covered = core.end;
            }
            REQUIRE(is_sound);
            REQUIRE(covered == size[axis]);
        }
    }
}

TEST_CASE("batches cover a box once, and their grids are indexed both ways alike") {
    Random random(2);
    for (int trial = 0; trial < 200; ++trial) {
        const Box2 box{.high = {random.scale_between(1, 1e5), random.scale_between(1, 1e5)}};
        const detail::Lattice lattice = detail::make_lattice({.box = box}, 1);
        const int max_cells = 1 << (20 + random.below(9));
        CAPTURE(box.high, max_cells);

        detail::Batches batches(lattice, max_cells);
        std::int64_t cells = 0;
        bool is_sound = true;
        while (const auto batch = batches.next()) {
            cells += batch->cell_count();
            const std::array cell{random.below(batch->width()), random.below(batch->height())};
            const int index = batch->index_of(cell[0], cell[1]);
            is_sound &= index < batch->cell_count() && batch->cell_at(index) == cell;
            is_sound &= batch->cell_count() <= max_cells;
        }
        REQUIRE(is_sound);
        REQUIRE(cells == lattice.axes[0].cells.size() * lattice.axes[1].cells.size());
    }
}

}  // namespace dartfield::test
