#include "apps/view/request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>

#include "apps/cli/values.hpp"
#include "io/text.hpp"

namespace dartfield::view {
namespace {

using std::filesystem::path;

bool has_extension(const path& file, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, io::lower_case(file.extension().string())) > 0;
}

template <typename Read>
bool reads_as(Read read) try {
    static_cast<void>(read());
    return true;
} catch (const InvalidRequest&) {
    return false;
}

/// A PLY file is a cloud unless it has faces, and an array a map unless it has 2 or 3 columns.
bool is_cloud(const path& file) {
    if (has_extension(file, {".ply"})) return !reads_as([&] { return io::read_mesh(file); });
    if (has_extension(file, {".npy"})) {
        return reads_as([&] {
            const io::PointTable table(file);
            if (table.cloud().count * 3 * sizeof(double) + 4096 < std::filesystem::file_size(file))
                throw InvalidRequest("it has more columns");
            return 0;
        });
    }
    return has_extension(file, {".csv", ".xyz", ".txt", ".rps"});
}

std::string files_text(Request request) {
    if (request.mask) request.sampling.mask = request.mask->save();
    if (request.density) request.sampling.density = {request.density->save()};
    request.cloud.reset();
    std::string text;
    for (const auto& [flag, file] : file_options(request))
        text += fmt::format(" {} {}", flag, shell_word(std::filesystem::absolute(file).string()));
    return text;
}

}  // namespace

std::vector<FileOption> file_options(const Request& request) {
    const cli::SampleCommand& sampling = request.sampling;
    std::vector<FileOption> options;
    const auto add = [&](std::string_view flag, const std::optional<path>& file) {
        if (file) options.push_back({flag, *file});
    };
    add("--cloud", request.cloud);
    add("--mesh", sampling.domain.mesh);
    add("--solid", sampling.domain.solid);
    add("--polygon", sampling.polygon);
    add("--mask", sampling.mask);
    for (const path& file : sampling.density) add("--density", file);
    for (const path& file : sampling.spacing) add("--spacing", file);
    add("--fixed", sampling.fixed);
    add("--class-distances", sampling.class_distances);
    return options;
}

bool names_a_domain(const cli::SampleCommand& command) {
    const cli::DomainOptions& domain = command.domain;
    return domain.box || domain.mesh || domain.solid || domain.inset || domain.two_sided ||
           command.polygon || command.mask || command.fixed || command.class_distances ||
           !command.density.empty() || !command.spacing.empty();
}

Request with_dropped_file(const Request& request) {
    const path& file = *request.dropped;
    const Options& options = request.sampling.options;
    Request fresh{.revision = request.revision, .records_rounds = request.records_rounds};
    fresh.sampling.output = request.sampling.output;
    fresh.sampling.dtype = request.sampling.dtype;
    fresh.sampling.options = {.radius = options.radius,
                              .count = options.count,
                              .boundary = options.boundary,
                              .progressive = options.progressive,
                              .seed = options.seed,
                              .backend = options.backend,
                              .device = options.device,
                              .threads = options.threads};
    if (is_cloud(file)) {
        fresh.cloud = file;
    } else if (has_extension(file, {".obj", ".ply", ".stl", ".off", ".glb"})) {
        fresh.sampling.domain.mesh = file;
    } else if (has_extension(file, {".geojson", ".json"})) {
        fresh.sampling.polygon = file;
    } else if (has_extension(file, {".png", ".jpg", ".jpeg", ".pbm", ".pgm", ".ppm", ".npy"})) {
        fresh.sampling.density = {file};
    } else {
        throw InvalidRequest(fmt::format(
            "cannot tell what '{}' is: give an image, a GeoJSON polygon, a mesh or a cloud",
            file.string()));
    }
    return fresh;
}

std::string shell_word(std::string_view text) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("/._-+,:").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
    std::string quoted = "'";
    for (const char letter : text) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return quoted + "'";
}

std::string options_text(const Request& request, const std::optional<cli::AnyBox>& box) {
    const cli::SampleCommand& sampling = request.sampling;
    const Options& options = sampling.options;
    std::string text = files_text(request);
    if (box) text += fmt::format(" --box {}", fmt::join(cli::corners_of(*box), " "));
    if (sampling.domain.inset) text += fmt::format(" --inset {}", *sampling.domain.inset);
    if (sampling.domain.two_sided) text += " --two-sided";
    if (options.radius) text += fmt::format(" --radius {}", *options.radius);
    if (options.count) text += fmt::format(" --count {}", *options.count);
    for (const auto& [radius, count] : options.classes)
        text += count ? fmt::format(" --class {}:{}", radius, *count)
                      : fmt::format(" --class {}", radius);
    if (options.boundary != Boundary::hard)
        text += fmt::format(" --boundary {}", name(options.boundary));
    if (options.progressive) text += " --progressive";
    if (sampling.dtype == cli::Dtype::f32) text += " --dtype f32";
    return text + fmt::format(" --seed {}", options.seed);
}

}  // namespace dartfield::view
