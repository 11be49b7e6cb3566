// The only file that includes CLI11, which is slow to compile.
#include "apps/cli/command_line.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "apps/cli/output.hpp"
#include "apps/cli/values.hpp"
#include "dartfield/dartfield.hpp"

namespace dartfield::cli {
namespace {

using Words = std::span<const char* const>;

constexpr const char* point_formats = "A .npy, .csv, .xyz, .txt, .ply or .rps file";

/// Adds the options of one subcommand.
class OptionList {
public:
    explicit OptionList(CLI::App* app) : app_(app) {}

    /// An option with one value, which `parse` reads into `target`.
    template <typename Target, typename Value>
    CLI::Option* add(const std::string& flag, const std::string& placeholder, Target& target,
                     Value (*parse)(std::string_view), const std::string& help) {
        return add_words(flag, placeholder, help, [&target, parse](const CLI::results_t& values) {
            target = parse(values.front());
        });
    }

    /// The same for an option that may be given many times.
    template <typename Value>
    void add_repeatable(const std::string& flag, const std::string& placeholder,
                        std::vector<Value>& target, Value (*parse)(std::string_view),
                        const std::string& help) {
        add_words(flag, placeholder, help, [&target, parse](const CLI::results_t& values) {
            target.push_back(parse(values.front()));
        })->trigger_on_parse();
    }

    /// Any number of files, which exclude every option that is added after them.
    void add_files(const std::string& name, std::vector<std::filesystem::path>& target,
                   std::filesystem::path (*parse)(std::string_view), const std::string& help) {
        static constexpr const char* group = "Options for sampling, in place of files";
        const auto store = [&target, parse, app = app_](const CLI::results_t& values) {
            for (const CLI::Option* const other : app->get_options()) {
                if (other->get_group() != group || other->count() == 0) continue;
                throw InvalidRequest(fmt::format(
                    "{} is for sampling, and files are given: drop it or them", other->get_name()));
            }
            std::ranges::transform(values, std::back_inserter(target), parse);
        };
        add_words(name, "FILE", help, store)->expected(1, -1)->allow_extra_args();
        app_->option_defaults()->group(group);
    }

    void add_flag(const std::string& flag, bool& target, const std::string& help) {
        app_->add_flag(flag, target, help);
    }

    void add_box(std::optional<AnyBox>& target, Words words, bool allows_3d,
                 std::string_view fallback) {
        const auto help = fmt::format("The low corner and the high one{}default: {}",
                                      allows_3d ? "; six numbers for 3D;\n" : "; ", fallback);
        add_words("--box", "X0 Y0 X1 Y1", help, [&target, allows_3d](const CLI::results_t& values) {
            target = parse_box(values, allows_3d);
        })->type_size(box_size(words));
    }

    void add_size(io::Page& target) {
        add_words(
            "--size", "W[xH]",
            "The page, such as 210mm, 210x297mm or 4000px;\ndefault: 200mm on the longer side",
            [&target](const CLI::results_t& values) {
                std::tie(target.width, target.height) = parse_size(values.front());
            });
    }

    void add_boundary(Boundary& target) {
        add("--boundary", "KIND", target, parse_boundary, "hard (default), periodic or open");
    }

    void add_threads(int& target) {
        add("--threads", "T", target, parse_threads, "The most CPU threads; default: all cores");
    }

    void add_json(bool& target) {
        add_flag("--json", target, "Print the figures as one JSON object");
    }

private:
    CLI::Option* add_words(const std::string& flag, const std::string& placeholder,
                           const std::string& help,
                           const std::function<void(const CLI::results_t&)>& store) {
        const auto callback = [flag, store](const CLI::results_t& values) {
            try {
                store(values);
            } catch (const BadValue& remedy) {
                throw InvalidRequest(fmt::format("{} cannot be '{}': {}", flag,
                                                 fmt::join(values, " "), remedy.what()));
            }
            return true;
        };
        return app_->add_option(flag, callback, help)->type_name(placeholder);
    }

    /// How many numbers follow `--box`. Left to guess, CLI11 would take a file name for a fifth,
    /// and "-.5" for an option.
    static int box_size(Words words) {
        const auto flag = std::ranges::find(words, std::string_view("--box"));
        if (flag == words.end()) return 4;
        const auto numbers = std::find_if_not(flag + 1, words.end(), is_number) - (flag + 1);
        return std::max(1, static_cast<int>(numbers));
    }

    CLI::App* app_;
};

std::filesystem::path parse_path(std::string_view text) {
    if (text.empty()) throw BadValue("give the name of a file");
    return text;
}

void describe_region(OptionList list, SampleCommand& command) {
    list.add("--polygon", "FILE", command.polygon, parse_path,
             "GeoJSON; points fall only inside its polygons");
    list.add("--mask", "FILE", command.mask, parse_path,
             "An image or .npy map; points fall only where it is not 0");
    list.add("--fixed", "FILE", command.fixed, parse_path,
             "Points to keep clear of; they are not written again");
}

void describe_meshes(OptionList list, DomainOptions& domain) {
    list.add("--mesh", "FILE", domain.mesh, parse_path,
             "The surface of an OBJ, PLY, STL, OFF or GLB mesh");
    list.add_flag("--two-sided", domain.two_sided,
                  "With --mesh, the two sides of a thin sheet ignore each other");
    list.add("--solid", "FILE", domain.solid, parse_path, "The inside of a closed mesh");
    list.add("--inset", "D", domain.inset, parse_distance,
             "With --solid, the least distance from its surface");
}

void describe_dtype(OptionList list, SampleCommand& command) {
    list.add("--dtype", "TYPE", command.dtype, parse_dtype, "f64 (default) or f32");
}

void describe_spacing(OptionList list, Options& options) {
    list.add("--radius", "R", options.radius, parse_positive,
             "The least distance between two points");
    list.add("--count", "N", options.count, parse_count,
             "Exactly N points, in place of --radius; takes 1e6");
}

void describe_classes(OptionList list, SampleCommand& command) {
    list.add_repeatable("--class", "R[:N]", command.options.classes, parse_class,
                        "Points of radius R, N of them or all that fit, in place of\n"
                        "--radius and --count; repeat it for each class, in order");
    list.add("--class-distances", "FILE", command.class_distances, parse_path,
             "A table of the least distances between classes;\n"
             "default: the mean of their radii");
}

void describe_sampler(OptionList list, Options& options, std::string_view backends) {
    list.add("--seed", "S", options.seed, parse_seed, "Any 64-bit number; default: 0");
    list.add("--backend", "NAME", options.backend, parse_backend,
             fmt::format("auto (default), {}; all give the same points", backends));
    list.add("--device", "N", options.device, parse_device, "The CUDA device to use; default: 0");
}

void describe_run(OptionList list, SampleCommand& command, std::string_view backends) {
    Options& options = command.options;
    list.add_flag("--progressive", options.progressive,
                  "Order the points so that every prefix is well spread");
    describe_sampler(list, options, backends);
    list.add_threads(options.threads);
    list.add_json(command.json);
    list.add("-o,--output", "FILE", command.output, parse_path,
             "A .npy, .csv, .xyz, .ply, .rps, .geojson, .svg or .png file;\n"
             "default: CSV on standard output, or no points with --json");
}

void describe(OptionList list, SampleCommand& command, Words words) {
    Options& options = command.options;
    describe_spacing(list, options);
    describe_classes(list, command);
    list.add_box(command.domain.box, words, true,
                 "the bounds of the polygon or solid, or a map's size\n"
                 "in pixels, or the fixed points' bounds, or 0 0 1 1");
    list.add_boundary(options.boundary);
    describe_meshes(list, command.domain);
    describe_region(list, command);
    list.add_repeatable("--density", "FILE", command.density, parse_path,
                        "A map from 0 to 1, where bright is dense; one, or one a class;\n"
                        "in 3D a .npy volume, or with --mesh a value for each vertex");
    list.add_repeatable("--spacing", "FILE", command.spacing, parse_path,
                        "A map of the radius, times any --radius; one, or one a class");
    describe_dtype(list, command);
    describe_run(list, command, "cuda, cpu or raster");
}

void describe(OptionList list, StippleCommand& command, Words words) {
    Options& options = command.sampling.options;
    Stippling& stippling = command.stippling;
    list.add("IMAGE", "FILE", command.image, parse_path, "A PNG, JPEG, PBM, PGM, PPM or .npy file")
        ->required();
    list.add("--count", "N", options.count, parse_count,
             "Exactly N dots; default: as many as give the tone");
    list.add("--radius", "R", options.radius, parse_positive,
             "The least distance between dots, in the image's pixels");
    list.add_size(command.page);
    list.add("--dot", "LENGTH", command.dot, parse_dot,
             "The width of a dot, such as 0.4mm; default: what gives the\n"
             "tone with --count or --radius, or else 1/400 of the page");
    list.add("--dpi", "D", command.page.dpi, parse_positive,
             "A PNG's pixels to the inch; default: 300");
    list.add_flag("--invert", stippling.invert, "White dots on black, dense where it is bright");
    list.add("--gamma", "G", stippling.gamma, parse_positive,
             "Dots follow darkness to this power, so above 1 gives fewer;\ndefault: 1");
    list.add("--cutoff", "C", stippling.cutoff, parse_cutoff,
             fmt::format("No dots where the darkness is less; default: {}", stippling.cutoff));
    list.add("--relax", "N", stippling.relax, parse_passes,
             fmt::format("Passes that even out the dots; default: {}", stippling.relax));
    list.add_box(command.sampling.domain.box, words, false,
                 "the polygon's\nbounds, or the image's size in pixels");
    describe_region(list, command.sampling);
    describe_dtype(list, command.sampling);
    describe_run(list, command.sampling, "cuda or cpu");
}

void describe(OptionList list, ThinCommand& command, Words /*words*/) {
    list.add("CLOUD", "FILE", command.cloud, parse_path, point_formats)->required();
    describe_spacing(list, command.sampling.options);
    describe_run(list, command.sampling, "cuda or cpu");
}

void describe(OptionList list, CheckCommand& command, Words words) {
    list.add("POINTS", "FILE", command.input, parse_path, point_formats)->required();
    list.add("--radius", "R", command.radius, parse_positive,
             "The least distance that the points should keep")
        ->required();
    list.add_box(command.domain.box, words, true, "the bounds of the solid, or of the points");
    list.add_boundary(command.boundary);
    describe_meshes(list, command.domain);
    list.add("--cloud", "FILE", command.cloud, parse_path,
             "The cloud that the points were thinned from");
    list.add_threads(command.threads);
    list.add_json(command.json);
}

void describe(OptionList list, AnalyzeCommand& command, Words words) {
    SampleCommand& sampling = command.sampling;
    Options& options = sampling.options;
    AnalysisOptions& analysis = command.analysis;
    list.add("--radius", "R", options.radius, parse_positive,
             "The radius to sample with, and to measure the packing at;\n"
             "default: the least distance");
    list.add_box(sampling.domain.box, words, false, "the points' bounds");
    list.add_boundary(options.boundary);
    list.add(
        "--size", "PIXELS", analysis.spectrum_size, parse_pixels,
        fmt::format("The most on a side of the spectrum; default: {}", analysis.spectrum_size));
    list.add("--range", "F", analysis.frequency_range, parse_positive,
             fmt::format("The highest frequency, in cycles per spacing; default: {}",
                         analysis.frequency_range));
    list.add_threads(options.threads);
    list.add_json(sampling.json);
    list.add_flag("--with-spectrum", command.with_spectrum, "Put each of its pixels in the JSON");
    list.add("-o,--output", "FILE", sampling.output, parse_path, "A .png file for the report");
    list.add_files("POINTS", command.inputs, parse_path, point_formats);
    list.add("--seeds", "N", command.seeds, parse_count,
             "Average over N seeds, from --seed on; default: 1");
    list.add("--count", "N", options.count, parse_count, "N points a set, in place of --radius");
    describe_classes(list, sampling);
    describe_region(list, sampling);
    list.add_repeatable("--density", "FILE", sampling.density, parse_path, "As in sample");
    list.add_repeatable("--spacing", "FILE", sampling.spacing, parse_path, "As in sample");
    describe_sampler(list, options, "cuda, cpu or raster");
}

void describe(OptionList list, BenchCommand& command, Words /*words*/) {
    bench::Settings& settings = command.settings;
    list.add("--backend", "NAME", settings.backend, parse_backend,
             "cuda, cpu, raster or auto (default), which times every one that works");
    list.add_threads(settings.threads);
    list.add("--max-points", "N", settings.max_points, parse_positive,
             fmt::format("Leave out the jobs that are larger; default: {:g}", settings.max_points));
    list.add_json(command.json);
}

void describe(OptionList list, InfoCommand& command, Words /*words*/) {
    list.add_json(command.json);
}

void describe(OptionList list, ViewCommand& command, Words words) {
    list.add("FILE", "FILE", command.file, parse_path,
             "An image, a polygon, a mesh or a cloud, as if it were dropped");
    describe(list, command.sampling, words);
    list.add("--cloud", "FILE", command.cloud, parse_path, "A cloud to thin");
    list.add("--prefix", "N", command.prefix, parse_count,
             "Show only the first N points; it implies --progressive");
    list.add("--step", "ROUND[:PHASE]", command.step, parse_step,
             "Start in a round, at its list, throw, resolve or mark");
    list.add("--style", "NAME", command.style, parse_style, "dots, disks or reach");
    list.add("--look", "X,Y,Z,HEIGHT", command.look, parse_numbers<4>,
             "The middle of the view, and how much it shows");
    list.add("--orbit", "TURN,TILT", command.orbit, parse_numbers<2>, "In 3D, in degrees");
    list.add("--slice", "AXIS:SHARE", command.slice, parse_slice,
             "In 3D, hide what lies past a plane, such as z:0.5");
    list.add_flag("--analysis", command.analysis, "Show the spectrum and the pair correlation");
    list.add("--window", "WxH", command.window, parse_window, "Its size; default: 1280x800");
    list.add("--scale", "S", command.scale, parse_scale,
             "Pixels to a unit of that size; default: the screen's");
    list.add("--screenshot", "FILE", command.screenshot, parse_path,
             "Write the window as a PNG and any -o, with no display, and exit");
    list.add_flag("--bench", command.bench,
                  "Drag the radius for a moment, print the times, and exit");
}

/// Adds a subcommand that, if the user names it, ends up in `chosen`.
template <typename Kind>
void add_command(CLI::App& app, Words words, std::optional<Command>& chosen,
                 const std::string& name, const std::string& help) {
    const auto command = std::make_shared<Kind>();
    CLI::App* const subcommand = app.add_subcommand(name, help);
    subcommand->callback([command, &chosen] { chosen = *command; });
    describe(OptionList(subcommand), *command, words);
}

[[noreturn]] void refuse(const CLI::App& app, std::string_view problem) {
    const auto named = app.get_subcommands();
    const std::string command = named.empty() ? "" : named.front()->get_name() + " ";
    throw InvalidRequest(fmt::format("{}; see '{} {}--help'", problem, app.get_name(), command));
}

/// Returns false if the words asked for help or the version, which has then been printed.
bool parse(CLI::App& app, Words words) {
    app.set_version_flag("--version", fmt::format("dartfield {}", version()));
    try {
        app.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::CallForHelp&) {
        print(app.help());
        return false;
    } catch (const CLI::CallForVersion& version) {
        print(fmt::format("{}\n", version.what()));
        return false;
    } catch (const CLI::ExtrasError&) {
        // CLI11's own message lists them backwards.
        refuse(app, fmt::format("unexpected '{}'", fmt::join(app.remaining(true), " ")));
    } catch (const CLI::ParseError& error) {
        refuse(app, error.what());
    }
    return true;
}

}  // namespace

std::optional<Command> parse_command_line(Words words) {
    CLI::App app("Exact maximal Poisson-disk sampling on the GPU and the CPU.", "dartfield");
    app.require_subcommand(0, 1);
    std::optional<Command> chosen;
    add_command<SampleCommand>(app, words, chosen, "sample",
                               "Fill a box, a polygon, a solid or a surface with points");
    add_command<StippleCommand>(app, words, chosen, "stipple",
                                "Draw a photograph or a drawing as dots");
    add_command<ThinCommand>(app, words, chosen, "thin",
                             "Keep a well-spaced subset of a point cloud");
    add_command<CheckCommand>(app, words, chosen, "check",
                              "Measure the spacing, largest gap and packing of anyone's points");
    add_command<AnalyzeCommand>(app, words, chosen, "analyze",
                                "Draw the spectrum and pair correlation of anyone's points");
    add_command<BenchCommand>(app, words, chosen, "bench", "Time the sampler on this machine");
    add_command<InfoCommand>(app, words, chosen, "info", "Show the versions and the backends");
    // Set last, since subcommands would inherit it.
    app.footer("Example:\n  dartfield sample --radius 0.01 -o points.png");

    if (!parse(app, words)) return std::nullopt;
    if (!chosen) refuse(app, "no command was given");
    return chosen;
}

std::optional<ViewCommand> parse_view_line(Words words) {
    CLI::App app("Find the parameters of a Poisson-disk sample, and watch how it is made.",
                 "dartfield-view");
    ViewCommand command;
    describe(OptionList(&app), command, words);
    app.get_option("--output")
        ->description("Where Export writes, in any format of dartfield sample");
    app.get_option("--json")->description("Print the last figures as one JSON object, on exit");
    return parse(app, words) ? std::optional(command) : std::nullopt;
}

}  // namespace dartfield::cli
