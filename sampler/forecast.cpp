#include "sampler/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "dartfield/error.hpp"
#include "sampler/cpu/cpu_executor.hpp"
#include "sampler/estimate.hpp"
#include "sampler/maps/inspect.hpp"
#include "sampler/region/rect.hpp"

namespace dartfield::detail {
namespace {

/// Boxes that together hold every point: the box itself, or those of the polygon's parts.
std::vector<Box2> covering_boxes(const Job& job) {
    const Box2 box = job.request().box;
    if (job.options().polygon.empty()) return {box};
    std::vector<Box2> boxes;
    for (const Ring& ring : job.options().polygon) {
        // Holes count too, since one that sticks out of its part is filled there.
        Rect hull{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
        for (const Point2<double> vertex : ring.vertices) hull = hull.joined(Rect::at(vertex));
        if (!hull.meets({box.low, box.high})) continue;
        hull = hull.within({box.low, box.high});
        boxes.push_back({hull.low, hull.high});
    }
    return boxes;
}

/// The sum of `count_in(box)` over the covering boxes, or over the whole one if that is less.
template <typename CountIn>
double count_over(const Job& job, const std::vector<Box2>& boxes, CountIn count_in) {
    double sum = 0;
    for (const Box2& box : boxes) sum += count_in(box);
    return std::min(sum, count_in(job.request().box));
}

/// The mean of `value_of(texel)` at a few places of a map in host memory.
template <typename ValueOf>
double probe(const std::optional<Map>& map, std::size_t class_index, ValueOf value_of) {
    if (!map) return 1;
    constexpr int probes = 233;
    constexpr int stride = 144;
    const Texels texels = layer_of(*map, static_cast<int>(class_index), {});
    double sum = 0;
    for (int index = 0; index < probes; ++index) {
        const double value =
            texels.at({(index + 0.5) / probes, (index * stride % probes + 0.5) / probes});
        sum += value > 0 ? value_of(value) : 0;
    }
    return sum / probes;
}

std::size_t class_count(const Job& job) {
    return std::max<std::size_t>(job.options().classes.size(), 1);
}

}  // namespace

std::uint64_t most_points(const Job& job) {
    const Options& options = job.options();
    const std::vector<Box2> boxes = covering_boxes(job);
    double total = 0;
    for (std::size_t index = 0; index < class_count(job); ++index) {
        auto [radius, count] = job.goal(index);
        if (options.spacing && radius > 0) {
            if (!is_on_device(*options.spacing)) {
                CpuExecutor executor;
                executor.begin(options);
                radius *= check_values(executor, *options.spacing, MapUse::spacing,
                                       static_cast<int>(index))
                              .least;
            } else if (count) {
                radius = 0;
            } else {
                throw InvalidRequest(
                    "a bound needs the least radius of the spacing map, which is on the device: "
                    "ask with that radius in its place");
            }
        }
        const double most =
            radius == 0 ? HUGE_VAL : count_over(job, boxes, [radius = radius](const Box2& box) {
                return densest_count(box, radius);
            });
        total += std::min(std::floor(most * (1 + 1e-12)),
                          count ? static_cast<double>(*count) : HUGE_VAL);
    }
    job.check_size(job.is_plain() ? job.expected_count() : total, 0x1p56,
                   "any machine can address");
    return static_cast<std::uint64_t>(std::min(total, 0x1p63));
}

double rough_work(const Job& job) {
    if (job.is_plain()) return job.expected_count();
    const Options& options = job.options();
    const std::vector<Box2> boxes = covering_boxes(job);
    double points = 0;
    for (std::size_t index = 0; index < class_count(job); ++index) {
        const auto [radius, count] = job.goal(index);
        const double share =
            probe(options.density, index, [](double density) { return density; }) *
            probe(options.spacing, index, [](double spacing) { return 1 / (spacing * spacing); }) *
            probe(options.mask, index, [](double /*allowed*/) { return 1; });
        const double full =
            radius == 0 ? HUGE_VAL
                        : share * count_over(job, boxes, [radius = radius](const Box2& box) {
                              return expected_count(box, Boundary::open, radius);
                          });
        points += std::min(full, count ? static_cast<double>(*count) : HUGE_VAL);
    }
    const bool has_obstacles = class_count(job) > 1 || !options.fixed.empty();
    return points * (1 + (options.density || options.spacing ? 5 : 0) + (has_obstacles ? 4 : 0) +
                     (options.progressive ? 5 : 0));
}

}  // namespace dartfield::detail
