#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "apps/cli/plane_points.hpp"
#include "apps/cli/progress_line.hpp"
#include "dartfield/check.hpp"
#include "dartfield/error.hpp"

namespace dartfield::cli {
namespace {

Box2 closed_bounds(std::span<const Point2<double>> points) {
    Box2 bounds{points.front(), points.front()};
    for (const Point2<double>& point : points) {
        for (int axis = 0; axis < 2; ++axis) {
            bounds.low[axis] = std::min(bounds.low[axis], point[axis]);
            bounds.high[axis] = std::max(bounds.high[axis], point[axis]);
        }
    }
    return bounds;
}

struct Verdict {
    CheckReport report;
    Box2 box;
};

Verdict judge(const CheckCommand& command) {
    ProgressLine progress("reading");
    const std::vector<Point2<double>> points = read_plane_points(command.input, command.threads);
    if (points.empty()) {
        throw InvalidRequest(
            fmt::format("{} holds no points: give a file that has some", command.input.string()));
    }
    progress.begin("checking");

    const Box2 box = command.box ? *command.box : closed_bounds(points);
    CheckOptions options{.radius = command.radius,
                         .box = box,
                         .periodic = command.boundary == Boundary::periodic,
                         .rim = command.boundary == Boundary::open ? command.radius : 0,
                         .threads = command.threads,
                         .progress = progress.callback()};
    if (!command.box) {
        // The checker's box is half-open, and the last points lie on the bounds.
        for (double& high : options.box.high) {
            high = std::nextafter(high, std::numeric_limits<double>::infinity());
        }
    }
    CheckReport report = check(points, options);
    if (box.low[0] == box.high[0] || box.low[1] == box.high[1]) {
        report.packing = std::numeric_limits<double>::quiet_NaN();
    }
    return {report, box};
}

std::string describe(const Verdict& verdict, double radius) {
    const auto& [report, box] = verdict;
    const auto length = [&](double value) {
        return std::isfinite(value) ? fmt::format("{:.9g} ({:.7g} r)", value, value / radius)
                                    : "none";
    };
    std::string text;
    const auto line = [&](std::string_view label, std::string_view value) {
        text += fmt::format("{:16}{}\n", label, value);
    };
    line("points", count_text(report.count));
    line("box", fmt::format("{} {}", fmt::join(box.low, " "), fmt::join(box.high, " ")));
    line("outside it", count_text(report.outside));
    line("least distance", length(report.min_distance));
    line("largest gap", fmt::format("{} at {:.12g}", length(report.largest_gap),
                                    fmt::join(report.gap_place, " ")));
    line("packing", std::isfinite(report.packing) ? fmt::format("{:.6g}", report.packing) : "none");
    line("spaced", report.too_close == 0
                       ? "yes"
                       : fmt::format("no: {} of the points have a neighbour closer than {}",
                                     count_text(report.too_close), radius));
    return text;
}

}  // namespace

ExitStatus run(const CheckCommand& command) {
    if (command.box) {
        validate(*command.box);
    } else if (command.boundary == Boundary::periodic) {
        throw InvalidRequest(
            "--boundary periodic needs the period, which the points do not show: give --box");
    }
    const Verdict verdict = judge(command);
    const auto& [report, box] = verdict;
    if (command.json) {
        print_json({{"count", report.count},
                    {"radius", command.radius},
                    {"box", {box.low[0], box.low[1], box.high[0], box.high[1]}},
                    {"outside", report.outside},
                    {"too_close", report.too_close},
                    {"min_distance", report.min_distance},
                    {"largest_gap", report.largest_gap},
                    {"gap_place", report.gap_place},
                    {"packing", report.packing},
                    {"spaced", report.too_close == 0}});
    } else {
        print(describe(verdict, command.radius));
    }
    return report.too_close == 0 ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace dartfield::cli
