#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "apps/cli/check_verdict.hpp"
#include "apps/cli/commands.hpp"
#include "apps/cli/point_files.hpp"
#include "apps/cli/progress_line.hpp"
#include "apps/cli/space_domain.hpp"
#include "dartfield/check.hpp"

namespace dartfield::cli {
namespace {

constexpr double no_packing = std::numeric_limits<double>::quiet_NaN();

/// `CheckOptions` or `CheckOptions3`. The check begins.
template <typename Options>
Options begin_check(const CheckCommand& command, ProgressLine& progress) {
    progress.begin("checking");
    return {.radius = command.radius,
            .periodic = command.boundary == Boundary::periodic,
            .rim = command.boundary == Boundary::open ? command.radius : 0,
            .threads = command.threads,
            .progress = progress.callback()};
}

/// In the box that is given, or else in the bounds of the points.
template <std::size_t Dimension>
Verdict judge_in_box(const std::vector<std::array<double, Dimension>>& points,
                     const CheckCommand& command, ProgressLine& progress) {
    using Box = BoxOf<Dimension>;
    const Box box = command.domain.box ? std::get<Box>(*command.domain.box) : closed_bounds(points);
    const Box checked = command.domain.box ? box : half_open(box);
    const auto measure = [&] {
        if constexpr (Dimension == 2) {
            auto options = begin_check<CheckOptions>(command, progress);
            options.box = checked;
            return check(points, options);
        } else {
            return check(cloud_of(points), checked, begin_check<CheckOptions3>(command, progress));
        }
    };
    Verdict verdict(measure(), command.radius);
    verdict.box = box;
    if (!has_room(box)) verdict.packing = no_packing;
    return verdict;
}

/// Without a 3D domain, the points say whether they are in the plane or in space.
Verdict judge_alone(const CheckCommand& command, ProgressLine& progress) {
    io::PointCloud cloud = io::read_points(command.input, command.threads);
    if (cloud.xy.empty()) refuse_no_points(command.input);
    if (command.domain.box || is_flat(cloud)) {
        return judge_in_box(in_plane(std::move(cloud), command.input), command, progress);
    }
    return judge_in_box(in_space(cloud, command.input), command, progress);
}

io::PointTable read_some(const std::filesystem::path& path, int threads) {
    io::PointTable table(path, threads);
    if (table.cloud().count == 0) refuse_no_points(path);
    return table;
}

/// What tells the side of a sheet that each point is on: its face, or else its normal.
struct Sides {
    Sides() = default;
    Sides(const io::PointTable& table, const std::filesystem::path& path) {
        for (const double face : table.numbers({"face"})) {
            if (face < 0 || face > max_triangles || face != std::floor(face)) {
                throw InvalidRequest(fmt::format(
                    "{} has a face of {}: give the index of a triangle", path.string(), face));
            }
            faces.push_back(static_cast<std::uint32_t>(face));
        }
        if (faces.empty()) normals = table.numbers({"nx", "ny", "nz"});
        if (faces.empty() && normals.empty()) {
            throw InvalidRequest(
                fmt::format("--two-sided needs the side of each point, which {} lacks: give a .csv "
                            "or .ply file "
                            "with numbers in face, or in nx, ny and nz",
                            path.string()));
        }
    }

    std::vector<std::uint32_t> faces;
    std::vector<double> normals;
};

Verdict judge_in_space(const CheckCommand& command, ProgressLine& progress) {
    const io::PointTable table = read_some(command.input, command.threads);
    if (table.cloud().dimension == 2) refuse_without_z(command.input);
    const Sides sides = command.domain.two_sided ? Sides(table, command.input) : Sides();
    const SpaceDomain domain(command.domain);

    auto options = begin_check<CheckOptions3>(command, progress);
    options.faces = sides.faces;
    if (!sides.normals.empty()) {
        options.normals = {.data = sides.normals.data(), .count = table.cloud().count};
    }
    Verdict verdict(check(table.cloud(), domain.get(), options), command.radius);
    verdict.box = command.domain.box;
    verdict.triangles = domain.triangle_count();
    if (command.domain.mesh) verdict.outside_label = "off the surface";
    if (command.domain.solid) verdict.outside_label = "not inside";
    return verdict;
}

Verdict judge_subset(const CheckCommand& command, ProgressLine& progress) {
    const io::PointTable subset = read_some(command.input, command.threads);
    const io::PointTable whole = read_some(*command.cloud, command.threads);
    const int dimension = whole.cloud().dimension;
    if (subset.cloud().dimension != dimension) {
        throw InvalidRequest(
            fmt::format("{} is {}D, and {} is not: give the cloud that the points came from",
                        command.cloud->string(), dimension, command.input.string()));
    }
    Verdict verdict(
        check_subset(subset.cloud(), whole.cloud(), begin_check<CheckOptions3>(command, progress)),
        command.radius);
    verdict.gap_place.resize(dimension);
    verdict.packing = no_packing;
    verdict.outside_label = "not in cloud";
    verdict.cloud_count = whole.cloud().count;
    return verdict;
}

Verdict judge(const CheckCommand& command) {
    const DomainOptions& domain = command.domain;
    if (command.cloud &&
        (domain.box || is_in_space(domain) || command.boundary != Boundary::hard)) {
        throw InvalidRequest(
            "--cloud is the whole domain: drop --box, --boundary, --mesh and --solid");
    }
    validate(domain, command.boundary);
    require_period(domain, command.boundary);
    ProgressLine progress("reading");
    if (command.cloud) return judge_subset(command, progress);
    return is_in_space(domain) ? judge_in_space(command, progress) : judge_alone(command, progress);
}

}  // namespace

ExitStatus run(const CheckCommand& command) {
    const Verdict verdict = judge(command);
    if (command.json) {
        print_json(verdict.json());
    } else {
        print(verdict.text());
    }
    return verdict.is_spaced() ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace dartfield::cli
