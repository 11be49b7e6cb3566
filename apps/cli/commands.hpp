// The subcommands of `dartfield`. Each `run` prints its results, returns the exit status, and
// throws for `main` to report.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <variant>
#include <vector>

#include "apps/cli/boxes.hpp"
#include "bench/bench.hpp"
#include "dartfield/analyze.hpp"
#include "dartfield/io.hpp"
#include "dartfield/stipple.hpp"

namespace dartfield::cli {

enum class ExitStatus : std::uint8_t { success = 0, failure = 1, bad_request = 2 };

enum class Dtype : std::uint8_t { f64, f32 };

/// Where points lie, as `sample` and `check` are told.
struct DomainOptions {
    /// If not given, the files decide.
    std::optional<AnyBox> box;
    std::optional<std::filesystem::path> mesh;
    std::optional<std::filesystem::path> solid;
    std::optional<double> inset;
    bool two_sided = false;
};

struct SampleCommand {
    DomainOptions domain;
    /// Without what is read from the files below.
    Options options;
    std::optional<std::filesystem::path> polygon;
    std::optional<std::filesystem::path> mask;
    /// Each file is a layer.
    std::vector<std::filesystem::path> density;
    std::vector<std::filesystem::path> spacing;
    std::optional<std::filesystem::path> fixed;
    std::optional<std::filesystem::path> class_distances;
    /// If not given, the output's format decides.
    std::optional<Dtype> dtype;
    std::optional<std::filesystem::path> output;
    bool json = false;
};

struct StippleCommand {
    std::filesystem::path image;
    /// What it shares with `sample`.
    SampleCommand sampling;
    /// These two lack what follows from the image and from `dot`.
    Stippling stippling;
    io::Page page;
    std::optional<io::Length> dot;
};

struct ThinCommand {
    std::filesystem::path cloud;
    /// What it shares with `sample`.
    SampleCommand sampling;
};

struct CheckCommand {
    std::filesystem::path input;
    double radius = 0;
    DomainOptions domain;
    /// What the points were thinned from, in place of a domain.
    std::optional<std::filesystem::path> cloud;
    Boundary boundary = Boundary::hard;
    int threads = 0;
    bool json = false;
};

struct AnalyzeCommand {
    /// If there are none, it samples so many seeds.
    std::vector<std::filesystem::path> inputs;
    std::uint64_t seeds = 1;
    /// What it shares with `sample`.
    SampleCommand sampling;
    /// Without what `sampling` has.
    AnalysisOptions analysis;
    bool with_spectrum = false;
};

struct BenchCommand {
    bench::Settings settings;
    bool json = false;
};

struct InfoCommand {
    bool json = false;
};

using Command = std::variant<SampleCommand, StippleCommand, ThinCommand, CheckCommand,
                             AnalyzeCommand, BenchCommand, InfoCommand>;

ExitStatus run(const SampleCommand& command);
ExitStatus run(const StippleCommand& command);
ExitStatus run(const ThinCommand& command);
ExitStatus run(const CheckCommand& command);
ExitStatus run(const AnalyzeCommand& command);
ExitStatus run(const BenchCommand& command);
ExitStatus run(const InfoCommand& command);

}  // namespace dartfield::cli
