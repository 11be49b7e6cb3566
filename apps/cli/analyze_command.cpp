#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <utility>
#include <vector>

#include "apps/cli/analysis_figures.hpp"
#include "apps/cli/commands.hpp"
#include "apps/cli/guarded_writer.hpp"
#include "apps/cli/point_files.hpp"
#include "apps/cli/progress_line.hpp"
#include "apps/cli/sample_request.hpp"
#include "apps/samplers.hpp"
#include "io/extension.hpp"

namespace dartfield::cli {
namespace {

using PointList = std::vector<Point2<double>>;

void validate(const AnalyzeCommand& command) {
    const SampleCommand& sampling = command.sampling;
    const Options& options = sampling.options;
    if (sampling.output && io::extension_of(*sampling.output) != ".png") {
        throw InvalidRequest(
            fmt::format("{} cannot hold a report: give -o a .png file, or use "
                        "--json for the numbers",
                        sampling.output->string()));
    }
    if (command.with_spectrum && !sampling.json) {
        throw InvalidRequest("--with-spectrum adds to the JSON: give --json too, or drop it");
    }
    if (command.inputs.empty()) {
        refuse_radius_with_count(options);
        if (sets_spacing(sampling)) return;
        throw InvalidRequest(
            "there is nothing to analyze: give files of points, or --radius R or --count N to "
            "sample some");
    }
    require_period(sampling.domain, options.boundary);
    if (options.boundary == Boundary::open && !options.radius) {
        throw InvalidRequest("--boundary open seeks no gaps within R of a wall: give --radius R");
    }
}

/// Takes a known number of sets, and shows the progress through all of them.
class Averager {
public:
    /// `sampled_radius` stands in for `--radius` as the width of an open box's rim.
    Averager(const AnalyzeCommand& command, const Box2& box, std::uint64_t sets,
             ProgressLine& progress, double sampled_radius = 0)
        : analyzer_([&] {
              const Options& given = command.sampling.options;
              AnalysisOptions options = command.analysis;
              options.box = box;
              options.periodic = given.boundary == Boundary::periodic;
              options.radius = given.radius;
              if (given.boundary == Boundary::open) {
                  options.rim = given.radius.value_or(sampled_radius);
              }
              options.threads = given.threads;
              options.progress = [this, sets, show = progress.callback()](double share) {
                  show((done_ + share) / static_cast<double>(sets));
              };
              return options;
          }()) {
        progress.begin("analyzing");
    }
    Averager(const Averager&) = delete;
    Averager& operator=(const Averager&) = delete;
    ~Averager() = default;

    void add(std::span<const Point2<double>> points, std::string_view name) try {
        analyzer_.add(points);
        ++done_;
    } catch (const InvalidRequest& error) {
        throw InvalidRequest(fmt::format("{}: {}", name, error.what()));
    }

    [[nodiscard]] Analysis result() const { return analyzer_.result(); }

private:
    double done_ = 0;
    Analyzer analyzer_;
};

PointList read_plane(const std::filesystem::path& path, const AnalyzeCommand& command) {
    io::PointCloud cloud = io::read_points(path, command.sampling.options.threads);
    if (cloud.xy.empty()) refuse_no_points(path);
    if (!is_flat(cloud)) {
        throw InvalidRequest(path.string() +
                             " holds 3D points, and analyze works only in 2D: drop z, or use "
                             "'dartfield check' for their spacing, gaps and packing");
    }
    return std::move(cloud.xy);
}

/// One file at a time.
Analysis analyze_in_box(const AnalyzeCommand& command, ProgressLine& progress) {
    Averager averager(command, std::get<Box2>(*command.sampling.domain.box), command.inputs.size(),
                      progress);
    for (const auto& path : command.inputs) averager.add(read_plane(path, command), path.string());
    return averager.result();
}

/// Every file is read first, since the box holds them all.
Analysis analyze_in_bounds(const AnalyzeCommand& command, ProgressLine& progress) {
    std::vector<PointList> sets;
    PointList corners;
    for (const auto& path : command.inputs) {
        const auto [low, high] = closed_bounds(sets.emplace_back(read_plane(path, command)));
        corners.insert(corners.end(), {low, high});
    }
    const Box2 bounds = closed_bounds(corners);
    if (!has_room(bounds)) {
        throw InvalidRequest(command.inputs.front().string() +
                             ": the points lie on one line: give some that fill an area");
    }
    Averager averager(command, half_open(bounds), sets.size(), progress);
    for (std::size_t index = 0; index < sets.size(); ++index) {
        averager.add(std::exchange(sets[index], {}), command.inputs[index].string());
    }
    Analysis analysis = averager.result();
    analysis.box = bounds;
    return analysis;
}

Analysis analyze_seeds(const AnalyzeCommand& command, ProgressLine& progress) {
    const SampleRequest request(command.sampling, false);
    const Box2 box = std::get<Box2>(*request.box());
    Options options = request.options();
    Sampler sampler = full_sampler();
    std::optional<Averager> averager;
    progress.begin("sampling");
    for (std::uint64_t set = 0; set < command.seeds; ++set, ++options.seed) {
        const Points<double> points = sampler.sample(box, options);
        if (!averager) {
            averager.emplace(command, box, command.seeds, progress, points.summary().radius);
        }
        averager->add(points, fmt::format("seed {}", options.seed));
    }
    return averager->result();
}

Analysis analyze(const AnalyzeCommand& command, ProgressLine& progress) {
    if (command.inputs.empty()) return analyze_seeds(command, progress);
    return command.sampling.domain.box ? analyze_in_box(command, progress)
                                       : analyze_in_bounds(command, progress);
}

std::string title(const AnalyzeCommand& command) {
    const Options& options = command.sampling.options;
    if (command.inputs.empty()) {
        const std::string seeds =
            command.seeds == 1
                ? fmt::format("seed {}", options.seed)
                : fmt::format("seeds {} to {}", options.seed, options.seed + command.seeds - 1);
        return options.radius ? fmt::format("Dart throwing, radius {}, {}", *options.radius, seeds)
                              : fmt::format("Dart throwing, {}", seeds);
    }
    const std::string first = command.inputs.front() == io::standard_output
                                  ? "Standard input"
                                  : command.inputs.front().filename().string();
    const std::size_t others = command.inputs.size() - 1;
    return others == 0 ? first : fmt::format("{} and {} more", first, count_text(others));
}

}  // namespace

ExitStatus run(const AnalyzeCommand& command) {
    validate(command);
    // Opened first, so that a bad path costs no work.
    std::optional<GuardedWriter> report;
    if (command.sampling.output) report.emplace(*command.sampling.output);

    ProgressLine progress("reading");
    const Analysis analysis = analyze(command, progress);
    if (report) report->writer().write_report(analysis, title(command));
    progress.finish();

    if (command.sampling.json) {
        print_json(analysis_json(analysis, command.with_spectrum));
    } else {
        print(analysis_text(analysis));
    }
    return ExitStatus::success;
}

}  // namespace dartfield::cli
