// The public call: it checks the request, samples the ink, and relaxes the dots.
#include "dartfield/stipple.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <new>
#include <numbers>
#include <string>

#include "sampler/estimate.hpp"
#include "sampler/host_memory.hpp"
#include "sampler/text.hpp"
#include "sampler/validate.hpp"
#include "stipple/relaxation.hpp"

namespace dartfield {
namespace detail {
namespace {

/// A dot's width, over the side of the square that it has to itself at full ink. The two have the
/// same area, so dots cover the share of the paper that the ink asks for until they overlap.
constexpr double dot_per_spacing = 2 * std::numbers::inv_sqrtpi;
/// Half a millimetre, on a page of 200 mm.
constexpr double default_dots_across = 400;

void require(bool holds, const std::string& name, double value, const std::string& remedy) {
    if (!holds) throw InvalidRequest(name + " is " + exact_text(value) + ": give " + remedy);
}

void check_request(const Stippling& stippling, Options options) {
    const auto require_positive = [](const std::string& name, double value) {
        require(std::isfinite(value) && value > 0, name, value, "a finite number above 0");
    };
    require_positive("the width of a dot", stippling.dot.value_or(1));
    require_positive("gamma", stippling.gamma);
    require(stippling.cutoff >= 0 && stippling.cutoff < 1, "the cut-off", stippling.cutoff,
            "0 or more, and less than 1");
    require(stippling.relax >= 0 && stippling.relax <= max_relax, "the number of passes",
            stippling.relax, "0 to " + std::to_string(max_relax));
    if (options.density || options.spacing || !options.classes.empty() ||
        options.boundary != Boundary::hard) {
        throw InvalidRequest(
            "stippling takes no density map, spacing map, classes or boundary: drop them");
    }
    if (options.backend == Backend::raster) {
        throw InvalidRequest(
            "the raster backend draws disks of one radius, so it cannot stipple: use cuda, cpu or "
            "auto");
    }
    if (!options.radius && !options.count) options.count = 1;
    validate(options);
}

Box2 box_of(const Map& picture, const Stippling& stippling) {
    // A picture without pixels is refused later, in its own words.
    const Box2 box = stippling.box.value_or(
        Box2{.high = {std::max<double>(picture.width, 1), std::max<double>(picture.height, 1)}});
    dartfield::validate(box);
    return box;
}

/// The side of the square that a point has to itself, over the radius.
double spacing_per_radius() {
    return 1 / std::sqrt(expected_count({}, Boundary::periodic, 1));
}

/// The side of the square that a dot has to itself at full ink.
double choose_spacing(const Ink& ink, const InkTotals& totals, const Stippling& stippling,
                      const Options& options) {
    const auto [low, high] = ink.box();
    const double side = std::sqrt(high[0] - low[0]) * std::sqrt(high[1] - low[1]);
    if (options.radius) return *options.radius * spacing_per_radius();
    if (!options.count) return stippling.dot.value_or(side / default_dots_across) / dot_per_spacing;
    if (totals.peak == 0) {
        throw InvalidRequest("the picture is blank, so it has no place for a count of " +
                             std::to_string(*options.count) +
                             ": check the cut-off, the alpha, the mask and the polygon");
    }
    const auto sharers =
        std::ranges::count_if(options.fixed, [&](auto at) { return ink.is_at(at); });
    return side * std::sqrt(totals.mean / static_cast<double>(*options.count + sharers));
}

/// Reports the work that is done, counted in passes of relaxation.
class Progress {
public:
    static constexpr double sampling = 4;

    Progress(const Options& options, int passes) : options_(&options), total_(sampling + passes) {}

    void operator()(double done) const {
        if (options_->progress) options_->progress(done / total_);
    }

private:
    const Options* options_;
    double total_;
};

/// The grid has the mask and the polygon in it. As walls they would gather a dark rim.
Options sampler_options(Options options, const InkGrid& grid, double spacing,
                        const Progress& progress) {
    if (!options.radius && !options.count) options.radius = spacing / spacing_per_radius();
    options.density = grid.density();
    options.mask.reset();
    options.polygon = {};
    options.progress = [progress](double share) { progress(share * Progress::sampling); };
    return options;
}

template <Coordinate Real>
std::vector<Point2<double>> widened(const Points<Real>& points) {
    std::vector<Point2<double>> wide;
    wide.reserve(points.size());
    for (const auto [x, y] : points) wide.push_back({x, y});
    return wide;
}

template <Coordinate Real>
Points<Real> packed(std::span<const Point2<double>> dots, Summary summary) {
    typename Points<Real>::Storage storage(static_cast<Point2<Real>*>(
        allocate_host(std::max<std::size_t>(dots.size(), 1) * sizeof(Point2<Real>)).release()));
    std::ranges::transform(dots, storage.get(), [](Point2<double> dot) {
        return Point2<Real>{static_cast<Real>(dot[0]), static_cast<Real>(dot[1])};
    });
    summary.count = dots.size();
    return {std::move(storage), summary};
}

template <Coordinate Real>
Stipples<Real> make_stipples(Sampler& sampler, const Map& picture, const Stippling& stippling,
                             const Options& options) {
    const auto start = std::chrono::steady_clock::now();
    check_request(stippling, options);
    Team team(options);
    const Ink ink(team, picture, box_of(picture, stippling), stippling, options);
    const InkTotals totals = measure(team, ink);
    const double spacing = choose_spacing(ink, totals, stippling, options);
    const double least_spacing = totals.peak > 0 ? spacing / std::sqrt(totals.peak) : spacing;
    const InkGrid grid(team, ink, least_spacing);

    const Progress progress(options, stippling.relax);
    Points<Real> sampled =
        sampler.sample<Real>(grid.density_box(), sampler_options(options, grid, spacing, progress));
    Summary summary = sampled.summary();
    Relaxation relaxation(team, ink, grid,
                          {summary.radius, spacing, least_spacing, std::same_as<Real, float>},
                          widened(std::exchange(sampled, {})), options.fixed);
    for (int pass = 1; pass <= stippling.relax; ++pass) {
        relaxation.relax();
        progress(Progress::sampling + pass);
    }
    summary.radius = relaxation.land(options.radius.has_value());

    const std::vector<Point2<double>> dots = relaxation.dots();
    if (options.count > dots.size()) {
        throw InvalidRequest("the ink is too thin to hold a count of " +
                             std::to_string(*options.count) + ": ask for fewer, or use float64");
    }
    summary.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return {packed<Real>(dots, summary), ink.box(),
            stippling.dot.value_or(dot_per_spacing * spacing)};
}

}  // namespace
}  // namespace detail

template <Coordinate Real>
Stipples<Real> stipple(Sampler& sampler, const Map& picture, const Stippling& stippling,
                       const Options& options) try {
    return detail::make_stipples<Real>(sampler, picture, stippling, options);
} catch (const std::bad_alloc&) {
    throw OutOfMemory("out of working memory: free some, or ask for fewer dots");
}

template Stipples<float> stipple(Sampler&, const Map&, const Stippling&, const Options&);
template Stipples<double> stipple(Sampler&, const Map&, const Stippling&, const Options&);

}  // namespace dartfield
