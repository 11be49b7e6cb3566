#include <fmt/format.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>
#include <span>

#include "apps/cli/commands.hpp"
#include "apps/cli/guarded_writer.hpp"
#include "apps/cli/output.hpp"
#include "apps/cli/progress_line.hpp"
#include "apps/cli/sample_report.hpp"
#include "apps/cli/sample_request.hpp"
#include "apps/samplers.hpp"
#include "dartfield/dartfield.hpp"
#include "dartfield/io.hpp"

namespace dartfield::cli {
namespace {

using std::filesystem::path;

bool is_standard_output(const path& output) {
    return output == io::standard_output || output == "/dev/stdout" || output == "/dev/fd/1";
}

/// Where the points go, if anywhere: `--json` has standard output to itself.
std::optional<path> destination(const SampleCommand& command) {
    if (!command.json) return command.output.value_or(io::standard_output);
    if (command.output && is_standard_output(*command.output)) {
        throw InvalidRequest(
            fmt::format("--json and -o {} both need standard output: give -o a file",
                        command.output->string()));
    }
    return command.output;
}

Dtype coordinate_type(const SampleCommand& command) {
    if (!command.output || io::output_format(*command.output) != io::Format::rps) {
        return command.dtype.value_or(Dtype::f64);
    }
    if (command.dtype == Dtype::f64) {
        throw InvalidRequest(fmt::format("{} can hold only f32: drop --dtype f64, or write .npy",
                                         command.output->string()));
    }
    return Dtype::f32;
}

/// Under a density map, dots that grew with their spacing would cancel the tone.
io::DotSize dot_size(const Options& options) {
    return options.density ? io::DotSize::by_class : io::DotSize::by_point;
}

/// The distance that sets a picture's scale. The summary's serves, unless classes may coincide or a
/// spacing map allows no point.
template <Coordinate Real>
double picture_radius(const Points<Real>& points, const SampleRequest& request) {
    if (points.empty()) return request.box().high[0] - request.box().low[0];
    if (request.options().class_distances.empty()) return points.summary().radius;
    return std::ranges::min(points.radii());
}

template <Coordinate Real>
SampleReport sample_to(const std::optional<path>& output, const SampleCommand& command) {
    // Opened first, so that a bad path costs no work.
    std::optional<GuardedWriter> file;
    if (output) file.emplace(*output);

    ProgressLine progress("reading");
    const SampleRequest request(command);
    progress.begin("sampling");
    Options options = request.options();
    options.progress = progress.callback();
    const Points<Real> points = full_sampler().sample<Real>(request.box(), options);

    if (file) {
        // Points that scroll down the terminal are their own progress.
        if (is_standard_output(*output) && isatty(STDOUT_FILENO) != 0) progress.finish();
        progress.begin("writing");
        file->writer().write(std::span(points),
                             {.box = request.box(),
                              .radius = picture_radius(points, request),
                              .threads = options.threads,
                              .progress = progress.callback(),
                              .dot_size = dot_size(options)},
                             {points.radii(), points.classes()});
    }
    return {options, request.box(), points.summary(), points.classes()};
}

}  // namespace

ExitStatus run(const SampleCommand& command) {
    // The library judges how options combine. These two slips are so common that they are caught
    // here, where the remedy can name the flags.
    const Options& options = command.options;
    if (options.radius && options.count) {
        throw InvalidRequest("--radius and --count both set the spacing: give only one");
    }
    if (!options.radius && !options.count && options.classes.empty() && command.spacing.empty()) {
        throw InvalidRequest(
            "nothing sets the spacing: give --radius R, --count N, --class R or --spacing FILE");
    }
    const std::optional<path> output = destination(command);
    const Dtype dtype = coordinate_type(command);
    const SampleReport report = dtype == Dtype::f32 ? sample_to<float>(output, command)
                                                    : sample_to<double>(output, command);

    if (command.json) {
        print_json(report.json(dtype));
    } else if (!is_standard_output(*output)) {
        print_aside(fmt::format("{}: {}\n", output->string(), report.line()));
    } else if (report.falls_short()) {
        print_aside(fmt::format("dartfield: {}\n", report.line()));
    }
    return ExitStatus::success;
}

}  // namespace dartfield::cli
