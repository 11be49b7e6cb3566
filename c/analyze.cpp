// The analyzer, its result and its report.
#include "dartfield/analyze.hpp"

#include "c/request.hpp"
#include "c/status.hpp"
#include "c/writer.hpp"

using namespace dartfield;
using namespace dartfield::c;

struct dartfield_analyzer {
    Analyzer analyzer;
};

struct dartfield_analysis {
    Analysis analysis;
};

namespace {

AnalysisOptions to_options(const dartfield_analysis_options& given, const Box2& box) {
    const AnalysisOptions defaults;
    return {
        .box = box,
        .periodic = given.periodic,
        .radius = unless_zero(given.radius),
        .rim = given.rim,
        .spectrum_size = unless_zero(given.spectrum_size).value_or(defaults.spectrum_size),
        .frequency_range = unless_zero(given.frequency_range).value_or(defaults.frequency_range),
        .threads = given.threads,
        .progress = to_progress(given.progress),
        .stop = to_stop_token(given.stop)};
}

dartfield_curve view_of(const Curve& curve) {
    return {curve.x.data(), curve.y.data(), curve.x.size()};
}

dartfield_analysis_view view_of(const Analysis& found) {
    return {.sets = found.sets,
            .count = found.count,
            .outside = found.outside,
            .spacing = found.spacing,
            .min_distance = found.min_distance,
            .mean_distance = found.mean_distance,
            .relative_radius = found.relative_radius,
            .packing = found.packing,
            .largest_gap = found.largest_gap,
            .gap_place = {found.gap_place[0], found.gap_place[1]},
            .gap_set = found.gap_set,
            .spectrum = found.spectrum.power.data(),
            .spectrum_size = found.spectrum.size,
            .spectrum_step = found.spectrum.step,
            .radial_mean = view_of(found.radial_mean),
            .anisotropy = view_of(found.anisotropy),
            .anisotropy_floor = found.anisotropy_floor,
            .pair_correlation = view_of(found.pair_correlation),
            .nearest_distances = view_of(found.nearest_distances),
            .reserved = {}};
}

}  // namespace

dartfield_status dartfield_analyzer_create(const dartfield_domain* domain,
                                           const dartfield_analysis_options* options,
                                           dartfield_analyzer** analyzer) {
    return create(analyzer, "analyzer", [&] {
        return Analyzer(to_options(required_struct(options, "options"), to_box(domain)));
    });
}

dartfield_status dartfield_analyzer_add(dartfield_analyzer* analyzer, const double* points,
                                        size_t count) {
    return guarded([&] {
        required(analyzer, "analyzer").analyzer.add(required_points(points, count, "points"));
    });
}

dartfield_status dartfield_analyzer_result(const dartfield_analyzer* analyzer,
                                           dartfield_analysis** analysis,
                                           dartfield_analysis_view* view) {
    const dartfield_status status = create(analysis, "analysis", [&] {
        required(view, "view");
        return required(analyzer, "analyzer").analyzer.result();
    });
    if (status == DARTFIELD_OK) *view = view_of((*analysis)->analysis);
    return status;
}

void dartfield_analyzer_destroy(dartfield_analyzer* analyzer) {
    delete analyzer;
}

void dartfield_analysis_destroy(dartfield_analysis* analysis) {
    delete analysis;
}

dartfield_status dartfield_writer_write_report(dartfield_writer* writer,
                                               const dartfield_analysis* analysis,
                                               const char* title) {
    return guarded([&] {
        required(writer, "writer")
            .writer.write_report(required(analysis, "analysis").analysis, title ? title : "");
    });
}
