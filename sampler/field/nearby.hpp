// The points or darts around one leaf, gathered once into its own frame.
//
// A leaf's pixels and darts are then each tested against one short list: a vector or two on a CPU,
// and a few values in L1 on a GPU. `Lanes` says how many are taken at a time.
#pragma once

#include <array>
#include <cstdint>

#include "sampler/field/tree.hpp"

namespace dartfield::detail {

/// One at a time. cpu/lanes.hpp has the same for vectors.
struct OneLane {
    using Floats = float;
    using Ints = int;
    static constexpr int count = 1;
    /// The most that a leaf gathers.
    static constexpr int room = 64;

    DARTFIELD_RULE static float load(const float* from) { return *from; }
    DARTFIELD_RULE static int load(const std::uint32_t* from) { return static_cast<int>(*from); }
    DARTFIELD_RULE static int counting_from(int first) { return first; }
    DARTFIELD_RULE static int lane(int value, int /*index*/) { return value; }
    DARTFIELD_RULE static float to_floats(int value) { return static_cast<float>(value); }
    DARTFIELD_RULE static float magnitude(float value) { return fabsf(value); }
    DARTFIELD_RULE static float positive_part(float value) { return fmaxf(value, 0); }
    /// A bit for each lane in which `a < b`.
    DARTFIELD_RULE static unsigned less(float a, float b) { return a < b; }
    /// Writes the lanes that have a bit, one after another. It may write over a whole vector.
    template <typename Value, typename Values>
    DARTFIELD_RULE static void pack(Value* to, Values values, unsigned /*wanted*/) {
        *to = values;
    }
    /// Out of line, since it is long and few leaves need it.
    DARTFIELD_COLD_RULE static Fit fit(const Region& region, const Rect& rect, Sizes sizes) {
        return region.fit(rect, sizes);
    }
};

/// Points or darts, a leaf's together.
struct Sites {
    Offset* offsets;
    float* half_radii;
};

/// A rectangle in a leaf's frame, which counts least radii from its corner.
struct Window {
    Span2 centre;
    Span2 half;
};

/// `Of` is `PointsOf` or `DartsOf`.
template <typename Lanes, typename Of>
class Nearby {
public:
    using Floats = Lanes::Floats;
    using Ints = Lanes::Ints;

    /// A vector of them. Only the lanes that have a bit in `real` mean anything.
    struct Some {
        Floats x;
        Floats y;
        Floats half_radius;
        Ints index;
        unsigned real;

        /// A bit for each that is nearer to a place than its half radius and this one together.
        [[nodiscard]] DARTFIELD_RULE unsigned within(Floats dx, Floats dy, float own_half) const {
            const Floats reach = half_radius + own_half;
            return Lanes::less(dx * dx + dy * dy, reach * reach) & real;
        }
        [[nodiscard]] DARTFIELD_RULE unsigned conflicts(Span2 site, float own_half) const {
            return within(x - site[0], y - site[1], own_half);
        }
    };

    /// Where they are kept. Apart from the class, so that a GPU holds the rest in registers.
    struct List {
        static constexpr int length = Lanes::room + 2 * Lanes::count;
        std::array<float, length> xs;
        std::array<float, length> ys;
        std::array<float, length> half_radii;
        std::array<Index, Of::needs_indices ? length : 1> indices;
    };

    /// For those that can conflict with a site of the leaf in `window`.
    DARTFIELD_RULE Nearby(const Tree& tree, Index leaf, const Sites& sites, const Window& window)
        : tree_(tree), sites_(sites), leaf_(leaf), window_(window) {}

    DARTFIELD_RULE void gather(List& list) {
        int size = 0;
        scan([&](const Some& some) {
            Lanes::pack(&list.xs[size], some.x, some.real);
            Lanes::pack(&list.ys[size], some.y, some.real);
            Lanes::pack(&list.half_radii[size], some.half_radius, some.real);
            if constexpr (Of::needs_indices)
                Lanes::pack(&list.indices[size], some.index, some.real);
            size += count_bits(some.real);
            return size > Lanes::room;
        });
        size_ = size;
        list_ = &list;
    }

    /// Calls `action(some)` until it returns true. Beside a step in a spacing map a large leaf may
    /// have thousands of neighbours, and then reads them where they are.
    template <typename Action>
    DARTFIELD_RULE void visit(Action action) const {
        if (size_ > Lanes::room) [[unlikely]] {
            scan(action);
            return;
        }
        for (int first = 0; first < size_; first += Lanes::count) {
            Some some{Lanes::load(&list_->xs[first]),
                      Lanes::load(&list_->ys[first]),
                      Lanes::load(&list_->half_radii[first]),
                      {},
                      first_lanes(size_ - first)};
            if constexpr (Of::needs_indices) some.index = Lanes::load(&list_->indices[first]);
            // Most lists end here anyway, and a vector's verdict is too unsure to branch on.
            if (action(some) && Lanes::count == 1) return;
        }
    }

    /// The same without a list.
    template <typename Action>
    DARTFIELD_RULE void scan(Action action) const {
        const TreeGrid& grid = tree_.grid;
        const Node own = tree_.nodes[leaf_];
        const float own_half = 1.0001F * grid.half_radius(own.sizes.most);
        const std::uint64_t end = tree_.link_starts[leaf_ + 1];
        for (std::uint64_t next = tree_.link_starts[leaf_]; next < end; ++next) {
            const Link link = tree_.links[next];
            const Node& other = tree_.nodes[link.node()];
            const Range<Index> theirs = Of::range(link.node(), other);
            const Span2 shift = grid.shift(own, other, link);
            const Span2 pitch = grid.pitch(other);
            for (Index first = theirs.begin; first < theirs.end; first += Lanes::count) {
                const Ints offsets = Lanes::load(sites_.offsets + first);
                Some some{shift[0] + Lanes::to_floats(offsets & 0xffff) * pitch[0],
                          shift[1] + Lanes::to_floats(offsets >> 16) * pitch[1],
                          Lanes::load(sites_.half_radii + first),
                          Lanes::counting_from(static_cast<int>(first)),
                          first_lanes(static_cast<int>(theirs.end - first))};
                some.real = some.within(gap(some.x, 0), gap(some.y, 1), own_half);
                if ((Lanes::count > 1 || some.real != 0) && action(some)) return;
            }
        }
    }

private:
    DARTFIELD_RULE static unsigned first_lanes(int count) {
        return Lanes::count == 1 ? 1 : (1U << (count < Lanes::count ? count : Lanes::count)) - 1;
    }

    [[nodiscard]] DARTFIELD_RULE Floats gap(Floats coordinates, int axis) const {
        return Lanes::positive_part(Lanes::magnitude(coordinates - window_.centre[axis]) -
                                    window_.half[axis]);
    }

    const Tree& tree_;
    const Sites& sites_;
    Index leaf_;
    Window window_;
    const List* list_ = nullptr;
    int size_ = 0;
};

struct PointsOf {
    static constexpr bool needs_indices = false;
    DARTFIELD_RULE static Range<Index> range(Index leaf, const Node& node) {
        return {leaf * leaf_slots, leaf * leaf_slots + node.point_count};
    }
};

struct DartsOf {
    static constexpr bool needs_indices = true;
    DARTFIELD_RULE static Range<Index> range(Index /*leaf*/, const Node& node) {
        return node.darts;
    }
};

}  // namespace dartfield::detail
