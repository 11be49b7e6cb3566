#include <fmt/format.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <optional>
#include <span>

#include "apps/cli/commands.hpp"
#include "apps/cli/guarded_writer.hpp"
#include "apps/cli/output.hpp"
#include "apps/cli/progress_line.hpp"
#include "apps/cli/values.hpp"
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

template <Coordinate Real>
Summary sample_to(const std::optional<path>& output, const Box2& box, Options options) {
    // Opened first, so that a bad path costs no work.
    std::optional<GuardedWriter> file;
    if (output) file.emplace(*output);

    ProgressLine progress("sampling");
    options.progress = progress.callback();
    const Points<Real> points = full_sampler().sample<Real>(box, options);
    if (!file) return points.summary();

    // Points that scroll down the terminal are their own progress.
    if (is_standard_output(*output) && isatty(STDOUT_FILENO) != 0) progress.finish();
    progress.begin("writing");
    file->writer().write(std::span(points), {.box = box,
                                             .radius = points.summary().radius,
                                             .threads = options.threads,
                                             .progress = progress.callback()});
    return points.summary();
}

}  // namespace

ExitStatus run(const SampleCommand& command) {
    const Options& options = command.options;
    if (options.radius && options.count) {
        throw InvalidRequest("--radius and --count both set the spacing: give only one");
    }
    if (!options.radius && !options.count) {
        throw InvalidRequest("nothing sets the spacing: give --radius R or --count N");
    }
    const std::optional<path> output = destination(command);
    const Dtype dtype = coordinate_type(command);
    const Summary summary = dtype == Dtype::f32 ? sample_to<float>(output, command.box, options)
                                                : sample_to<double>(output, command.box, options);

    if (command.json) {
        print_json({{"count", summary.count},
                    {"radius", summary.radius},
                    {"seed", options.seed},
                    {"backend", name(summary.backend)},
                    {"dtype", name(dtype)},
                    {"seconds", summary.seconds}});
    } else if (!is_standard_output(*output)) {
        print_aside(fmt::format("{}: {} point{}, radius {}, seed {}, sampled in {} on {}\n",
                                output->string(), count_text(summary.count),
                                summary.count == 1 ? "" : "s", summary.radius, options.seed,
                                duration_text(summary.seconds), name(summary.backend)));
    }
    return ExitStatus::success;
}

}  // namespace dartfield::cli
