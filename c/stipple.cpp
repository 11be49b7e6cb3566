// Stippling, and the order for a pen.
#include "dartfield/stipple.hpp"

#include "c/map.hpp"
#include "c/points.hpp"
#include "c/request.hpp"
#include "c/status.hpp"

using namespace dartfield;
using namespace dartfield::c;

namespace {

Stippling to_stippling(const dartfield_stippling* stippling, const Box2& box) {
    const dartfield_stippling& given = required_struct(stippling, "stippling");
    const Stippling defaults;
    // That of an opaque image's view has no texels.
    const bool has_alpha = given.alpha && (given.alpha->data || given.alpha->texture != 0);
    return {.box = box,
            .alpha = to_map(has_alpha ? given.alpha : nullptr, "alpha"),
            .dot = unless_zero(given.dot),
            .invert = given.invert,
            .gamma = unless_zero(given.gamma).value_or(defaults.gamma),
            .cutoff = given.cutoff ? *given.cutoff : defaults.cutoff,
            .relax = given.relax ? *given.relax : defaults.relax};
}

}  // namespace

dartfield_status dartfield_stipple(dartfield_sampler* sampler, const dartfield_domain* domain,
                                   const dartfield_options* options, const dartfield_map* picture,
                                   const dartfield_stippling* stippling, dartfield_points** points,
                                   dartfield_summary* summary) {
    const auto call = [&]<Coordinate Real>(Real, Sampler& self, const Box2& box,
                                           const Options& cpp_options) {
        dartfield_summary& result = required(summary, "summary");
        Stipples<Real> made = stipple<Real>(self, *to_map(&required(picture, "picture"), "picture"),
                                            to_stippling(stippling, box), cpp_options);
        result = to_c(made.points.summary());
        result.dot = made.dot;
        return dartfield_points{std::move(made.points)};
    };
    return create(points, "points",
                  [&] { return with_request(sampler, to_box(domain), options, call); });
}

dartfield_status dartfield_order_for_pen(void* points, size_t count,
                                         const dartfield_options* options) {
    return guarded([&] {
        const OwnedOptions owned(options);
        with_dtype(options->dtype, [&]<Coordinate Real>(Real) {
            order_for_pen(required_array(static_cast<Point2<Real>*>(points), count, "points"),
                          owned.get());
        });
    });
}
