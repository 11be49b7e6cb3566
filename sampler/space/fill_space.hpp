// A job in space, written once for the host and the device: find the radius, sow the domain, put
// its points in order, and write them out.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "sampler/call.hpp"
#include "sampler/cloud/progressive.hpp"
#include "sampler/compose/count_search.hpp"
#include "sampler/compose/layer.hpp"
#include "sampler/exact_count.hpp"
#include "sampler/pattern/rounding.hpp"
#include "sampler/space/skin.hpp"
#include "sampler/space/volume.hpp"

namespace dartfield::detail::space {

/// Writes the rows of a table that is in the executor's memory.
template <typename Executor, typename Reader>
void write_rows(Executor& executor, const Reader& reader, const Array<Pick>& picks,
                double least_radius, const Table& table) {
    executor.for_each(
        picks.size(),
        [=, picks = picks.data()] DARTFIELD_KERNEL(Index index) {
            const Pick pick = picks[index];
            const Vector place = reader.place(pick);
            DARTFIELD_UNROLL
            for (int axis = 0; axis < 3; ++axis)
                Reals{table.points, table.precision}.set(3 * std::size_t{index} + axis,
                                                         place[axis]);
            if (table.radii != nullptr)
                Reals{table.radii, table.precision}.set(index, reader.size(pick) * least_radius);
            if (table.classes != nullptr) table.classes[index] = 0;
            reader.describe(pick, table, index);
        },
        16);
}

/// The same for a table anywhere.
template <typename Executor, typename Reader>
void deliver(Executor& executor, const Reader& reader, const Array<Pick>& picks,
             double least_radius, const Table& table) {
    if (table.on_device == Executor::is_device)
        return write_rows(executor, reader, picks, least_radius, table);
    std::vector<std::pair<void*, Array<std::byte>>> columns;
    const auto stage = [&]<typename Value>(Value*& column, std::size_t bytes) {
        if (column == nullptr) return;
        columns.emplace_back(column, Array<std::byte>(executor, picks.size() * bytes));
        column = reinterpret_cast<Value*>(columns.back().second.data());
    };
    const std::size_t real = real_bytes(table.precision);
    Table staged = table;
    stage(staged.points, 3 * real);
    stage(staged.radii, real);
    stage(staged.classes, sizeof *staged.classes);
    stage(staged.faces, sizeof *staged.faces);
    stage(staged.uv, 2 * real);
    stage(staged.normals, 3 * real);
    write_rows(executor, reader, picks, least_radius, staged);
    for (const auto& [to, from] : columns) executor.copy(to, from.data(), from.size());
}

/// Fills a `Volume` or a `Skin`. Everything is public because nvcc allows device lambdas only in
/// public functions.
template <typename Executor, typename Domain>
struct Filler {
    Filler(Executor& its_executor, const SpaceJob& its_job)
        : executor(its_executor),
          job(its_job),
          options(job.options()),
          domain(executor, job),
          fixed(upload(executor, options.fixed_3d)),
          sides(domain.bounds().sides()) {}

    [[nodiscard]] bool is_periodic() const { return options.boundary == Boundary::periodic; }

    /// No larger radius gives other points, or fits in the period.
    [[nodiscard]] double most_radius() const {
        if (options.boundary == Boundary::open) return HUGE_VAL;
        return is_periodic() ? std::ranges::min(sides) : sides[0] + sides[1] + sides[2];
    }

    [[nodiscard]] static double root(double value) {
        return Domain::dimension == 2 ? std::sqrt(value) : cube_root(value);
    }

    /// A density may be so faint that its least radius would not fit in the domain. The points are
    /// then thrown more densely than it asks, and thinned.
    [[nodiscard]] Sowing plan(double radius) const {
        if (is_periodic()) check_period(most_radius(), radius);
        Sowing sowing{.fixed = fixed, .least_radius = radius};
        if (domain.is_varied()) {
            const double share = radius / most_radius();
            const double faintest = share * share * (Domain::dimension == 3 ? share : 1);
            sowing.peak = std::min(std::max(domain.most_density(), faintest), 1.0);
            if (sowing.peak < 1)
                sowing.least_radius =
                    std::max(std::min(radius / root(sowing.peak), most_radius()), radius);
            sowing.most_size = size_for(0.999 * most_radius() / sowing.least_radius, max_root_size);
        }
        return sowing;
    }

    std::size_t sow(double radius) {
        if (domain.is_estimate_sure) job.check_size(domain.expected(radius), Executor::is_device);
        Sowing sowing = plan(radius);
        sowing.checkpoint = [this](double share) { report(0, share); };
        least_radius = sowing.least_radius;
        // Fixed points may lie any distance away, so only with them does a larger radius matter.
        if (fixed.size() == 0) sowing.least_radius = std::min(least_radius, most_radius());
        crop = {};
        crop = domain.sow(sowing);
        return crop.picks.size();
    }

    /// The radius at which the estimate gives so many points.
    [[nodiscard]] double radius_for(double points) const {
        double large = sides[0] + sides[1] + sides[2];
        for (int step = 0; step < 64 && domain.expected(large) > points; ++step) large *= 2;
        while (large > 1e-300 && domain.expected(large / 2) < points) large /= 2;
        double small = large / 2;
        for (int step = 0; step < 40; ++step) {
            const double middle = small + (large - small) / 2;
            (domain.expected(middle) < points ? large : small) = middle;
        }
        return small;
    }

    /// Dart throwing, stopped at the count.
    double sow_count(std::uint64_t count) {
        if (domain.is_empty()) refuse_count(count, Domain::no_room_remedy);
        job.check_size(static_cast<double>(count), Executor::is_device);
        const double most = most_radius() * root(domain.most_density());
        if (is_periodic()) check_surplus(domain.expected(most), static_cast<double>(count));
        // Thinning adds its own noise.
        const CountSearch search(count, {domain.is_varied() ? 0.4 : 0.25, domain.bias()},
                                 {0, std::min(most, most_radius())}, Domain::dimension);
        // Chance may leave a small count with no point, and so may fixed points that lie closer.
        const double hopeless =
            radius_for(std::max(search.aim(), 1000.0) + 8 * static_cast<double>(fixed.size()));
        const double radius = search.run(radius_for(search.aim()), hopeless, Domain::no_room_remedy,
                                         [this](double tried) { return sow(tried); });
        if (crop.picks.size() == count) return radius;
        const Array<Index> arrivals(executor, crop.picks.size());
        executor.for_each(arrivals.size(),
                          [picks = crop.picks.data(), arrivals = arrivals.data()] DARTFIELD_KERNEL(
                              Index index) { arrivals[index] = picks[index].arrival; });
        crop.picks = gather(executor, crop.picks.data(), earliest(executor, arrivals, count));
        return radius;
    }

    void put_in_progressive_order() {
        const std::size_t count = crop.picks.size();
        const Array<std::byte> points(executor, 3 * count * real_bytes(job.precision()));
        write_rows(executor, crop.reader, crop.picks, least_radius,
                   {.points = points.data(), .precision = job.precision()});
        Array<float> spacings;
        if (domain.is_varied()) spacings = {executor, count};
        executor.for_each(
            spacings.size(),
            [reader = crop.reader, picks = crop.picks.data(),
             spacings = spacings.data()] DARTFIELD_KERNEL(Index index) {
                spacings[index] = static_cast<float>(reader.spacing(picks[index]));
            },
            16);
        // Rounding may take a surface's points a little out of its bounds.
        const Block bounds = domain.bounds();
        const double margin = std::holds_alternative<Surface>(job.domain()) ? least_radius / 64 : 0;
        const Vector margins{margin, margin, margin};
        const PackedCloud<3> cloud{{points.data(), job.precision()},
                                   spacings.data(),
                                   count,
                                   {bounds.low - margins, bounds.high + margins},
                                   is_periodic(),
                                   least_radius};
        crop.picks = gather(executor, crop.picks.data(),
                            progressive_order(executor, cloud, options.seed,
                                              [this](double share) { report(1, share); }));
    }

    /// A search for a count starts over, which progress must not.
    void report(int stage, double share) {
        done = std::max(done, 0.99 * (stage + share) / (options.progressive ? 2 : 1));
        checkpoint(options, done);
    }

    Outcome run(const ProvideTable& provide) {
        const double radius = options.count ? sow_count(*options.count) : *options.radius;
        if (!options.count && !domain.is_empty()) sow(radius);
        const std::size_t count = crop.picks.size();
        if (options.progressive && count > 1) put_in_progressive_order();
        const Table table = provide(count);
        if (count <= table.capacity)
            deliver(executor, crop.reader, crop.picks, least_radius, table);
        executor.wait();
        checkpoint(options, 1);
        return {count, radius};
    }

    Executor& executor;
    const SpaceJob& job;
    const Options& options;
    Domain domain;
    Array<Vector> fixed;
    Vector sides;
    Domain::Crop crop;
    /// That of a point of size 1.
    double least_radius = 0;
    double done = 0;
};

/// The count may exceed the room that there is, and then nothing is written.
template <typename Executor>
Outcome fill_space(Executor& executor, const SpaceJob& job, const ProvideTable& provide) {
    if (std::holds_alternative<Surface>(job.domain()))
        return Filler<Executor, Skin<Executor>>(executor, job).run(provide);
    return Filler<Executor, Volume<Executor>>(executor, job).run(provide);
}

}  // namespace dartfield::detail::space
