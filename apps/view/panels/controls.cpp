#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "apps/cli/output.hpp"
#include "apps/cli/values.hpp"
#include "apps/view/panels/panels.hpp"
#include "apps/view/panels/widgets.hpp"

namespace dartfield::view {
namespace {

template <std::size_t Count>
std::optional<int> choice(std::string_view label, const std::string_view (&names)[Count],
                          int chosen) {
    row(label);
    return buttons(names, chosen);
}

/// A field whose text `parse` reads, as it would an option's value.
template <typename Parse, typename Use>
void value_field(Session& session, std::string_view name, const std::string& shown, Parse parse,
                 Use use) {
    const auto typed = field(fmt::format("##{}", name).c_str(), shown);
    if (!typed) return;
    session.attempt([&] {
        try {
            use(parse(*typed));
        } catch (const cli::BadValue& remedy) {
            throw InvalidRequest(
                fmt::format("the {} cannot be '{}': {}", name, *typed, remedy.what()));
        }
    });
}

double extent_of(const Scene& scene) {
    const Box3& box = scene.inputs->bounds();
    return std::max({box.high[0] - box.low[0], box.high[1] - box.low[1], box.high[2] - box.low[2]});
}

void spacing_controls(Actions& actions, const Scene& scene) {
    Session& session = actions.session;
    const Options& options = session.request.sampling.options;
    if (!options.radius && !options.count) {
        text(options.classes.empty() ? "The spacing map sets the radii."
                                     : "The classes set the radii.",
             palette::quiet_text);
        return;
    }
    const std::optional<int> mode = choice("Set by", {"radius", "count"}, options.radius ? 0 : 1);
    if (mode == 0) actions.set_radius(rounded(scene.summary.radius));
    if (mode == 1) actions.set_count(std::max<std::uint64_t>(scene.summary.count, 1));

    ImGui::SetNextItemWidth(-em(5.8F));
    if (options.radius) {
        // Down to a few million points.
        const double extent = scene.request.window ? session.look.camera.height : extent_of(scene);
        const double least = extent / (dimension_of(scene) == 3 ? 150 : 2000);
        if (const auto radius = ratio_slider("##slider", *options.radius, least, extent / 3, ""))
            actions.set_radius(rounded(*radius));
    } else {
        const io::PointTable* const table = scene.inputs->table();
        const double most = table != nullptr ? static_cast<double>(table->cloud().count) : 3e6;
        if (const auto count =
                ratio_slider("##slider", static_cast<double>(*options.count), 1, most, ""))
            actions.set_count(static_cast<std::uint64_t>(std::min(rounded(*count), most)));
    }
    hint("Drag, or press + and -");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (options.radius) {
        value_field(session, "radius", fmt::format("{}", *options.radius), cli::parse_positive,
                    [&](double radius) { actions.set_radius(radius); });
    } else {
        value_field(session, "count", fmt::format("{}", *options.count), cli::parse_count,
                    [&](std::uint64_t count) { actions.set_count(count); });
    }
}

void mesh_controls(Actions& actions) {
    Session& session = actions.session;
    cli::DomainOptions& domain = session.request.sampling.domain;
    if (const auto kind = choice("Fill", {"surface", "inside"}, domain.solid ? 1 : 0))
        actions.set_solid(kind == 1);
    if (domain.solid) {
        row("Inset");
        value_field(session, "inset", fmt::format("{}", domain.inset.value_or(0)),
                    cli::parse_distance, [&](double inset) {
                        domain.inset = inset;
                        session.resample();
                    });
    } else if (const auto sides =
                   choice("Sheets", {"shared", "two-sided"}, domain.two_sided ? 1 : 0)) {
        domain.two_sided = sides == 1;
        session.resample();
    }
}

void pattern_controls(Actions& actions, const Scene& scene) {
    Session& session = actions.session;
    Options& options = session.request.sampling.options;
    spacing_controls(actions, scene);
    row("Seed");
    ImGui::SetNextItemWidth(-em(5.8F));
    value_field(session, "seed", fmt::format("{}", options.seed), cli::parse_seed,
                [&](std::uint64_t seed) { actions.set_seed(seed); });
    ImGui::SameLine();
    if (ImGui::Button("next", {-1, 0})) actions.set_seed(options.seed + 1);
    hint("N");

    if (scene.task.mesh() != nullptr) {
        mesh_controls(actions);
    } else if (!scene.request.cloud) {
        if (const auto boundary = choice("Boundary", {"hard", "periodic", "open"},
                                         static_cast<int>(options.boundary)))
            actions.set_boundary(static_cast<Boundary>(*boundary));
        hint("B. A periodic box tiles, and an open one is a window on an endless pattern.");
    }
    if (const auto backend = choice("Backend", {"auto", "cuda", "cpu", "raster"},
                                    static_cast<int>(options.backend))) {
        options.backend = static_cast<Backend>(*backend);
        session.resample();
    }
    hint("All give the same points.");

    if (const auto order = choice("Order", {"plain", "progressive"}, options.progressive ? 1 : 0))
        actions.set_progressive(order == 1);
    hint("In progressive order, every prefix is well spread.");
    if (!options.progressive) return;
    row("Prefix");
    const auto all = static_cast<double>(scene.summary.count);
    if (const auto prefix =
            ratio_slider("##prefix", static_cast<double>(session.shown_count()), 1,
                         std::max(all, 2.0), cli::count_text(session.shown_count()))) {
        session.look.prefix = static_cast<std::uint64_t>(std::llround(*prefix));
        if (*session.look.prefix >= scene.summary.count) session.look.prefix.reset();
    }
}

void figure(std::string_view name, std::string_view value, bool is_fresh) {
    text(name, palette::quiet_text);
    ImGui::SameLine(em(8));
    text(value, is_fresh ? palette::text : palette::outline);
}

void result_figures(const Session& session, const Scene& scene) {
    const bool is_current = !session.is_sampling();
    const double radius = scene.summary.radius;
    const Figures none;
    const Figures& figures = session.figures() ? *session.figures() : none;
    const auto in_radii = [&](std::optional<double> length) {
        return length && std::isfinite(*length) ? fmt::format("{:.4f} r", *length / figures.radius)
                                                : "–";
    };
    figure("Points", cli::count_text(session.shown_count()), is_current);
    figure("Radius, r", fmt::format("{:.5g}", radius), is_current);
    figure("Time",
           fmt::format("{} on {}", cli::duration_text(scene.seconds), name(scene.summary.backend)),
           is_current);
    figure("Least distance", in_radii(figures.least_distance), session.has_fresh_figures());
    hint("Spaced: never under 1 r.");
    figure("Largest gap", in_radii(figures.largest_gap), session.has_fresh_figures());
    hint(
        "Maximal: no place is further than 1.001 r from a point,\n"
        "but for a count, a prefix or a density. Not measured in a region.");
}

void view_controls(Actions& actions, const Scene& scene) {
    Session& session = actions.session;
    Look& look = session.look;
    row("Draw as");
    if (const auto style = buttons(cli::style_names, static_cast<int>(look.style)))
        look.style = static_cast<Style>(*style);
    hint("D. Disks are r wide, and never overlap. Reach is 2 r wide, and covers everything.");
    if (scene.inputs->is_in_space()) {
        if (const auto axis = choice("Slice", {"x", "y", "z"}, look.slice.axis))
            look.slice.axis = *axis;
        row("");
        constexpr std::array<double, 2> shares{0, 1};
        ImGui::SliderScalar("##slice", ImGuiDataType_Double, &look.slice.share, &shares.front(),
                            &shares.back(), "%.3f", ImGuiSliderFlags_NoInput);
    }
    if (scene.task.plane_box() == nullptr) return;
    row("Show");
    if (bool is_on = session.request.records_rounds; ImGui::Checkbox("rounds", &is_on))
        actions.show_rounds(is_on);
    hint("R. Watch the engine throw its darts.");
    ImGui::SameLine();
    ImGui::Checkbox("spectrum", &session.wants_analysis);
    hint("A");
}

void paint_controls(Actions& actions) {
    const Request& request = actions.session.request;
    if (const auto tool =
            choice("Mouse", {"move", "density", "mask"}, static_cast<int>(actions.tool())))
        actions.choose(static_cast<Tool>(*tool));
    hint("Esc, P and M. The left button paints, and the right does the reverse.");
    if (actions.tool() != Tool::move) {
        row("Brush");
        ImGui::SliderFloat("##brush", &actions.brush_radius, 4, 160, "%.0f px",
                           ImGuiSliderFlags_NoInput);
    }
    if (actions.tool() == Tool::density) {
        row("Density");
        ImGui::SliderFloat("##density", &actions.brush_density, 0, 1, "%.2f",
                           ImGuiSliderFlags_NoInput);
    }
    if (!request.density && !request.mask) return;
    row("");
    if (ImGui::Button("Clear the paint", {-1, 0})) actions.clear_paint();
}

void file_controls(Actions& actions) {
    row("Open");
    std::string path;
    if (ImGui::InputTextWithHint("##open", "a path, or drop a file", &path,
                                 ImGuiInputTextFlags_EnterReturnsTrue) &&
        !path.empty())
        actions.session.open(path);
    hint("An image, a GeoJSON polygon, a mesh or a cloud");

    ImGui::SetNextItemWidth(-em(5.8F));
    const bool is_entered =
        ImGui::InputText("##export", &actions.export_name,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    hint(".npy, .csv, .xyz, .ply, .rps, .geojson, .svg or .png");
    ImGui::SameLine();
    if (ImGui::Button(actions.would_replace() ? "Replace" : "Export", {-1, 0}) || is_entered)
        actions.export_points();
    hint("Ctrl+S");

    const std::optional<int> copied = choice("Copy", {"command", "view"}, -1);
    hint(
        "Ctrl+C: the command that writes these points.\nCtrl+Shift+C: the one that opens this "
        "view.");
    if (copied == 0) actions.copy_sample_command();
    if (copied == 1) actions.copy_view_command();
    actions.wants_screenshot |= ImGui::Button("Save a screenshot", {-1, 0});
    hint("F12");
}

}  // namespace

void controls_panel(Actions& actions, const Area& canvas) {
    const Pane pane("controls", {0, 0}, {0, 0}, {canvas.top_left.x, canvas.bottom_right.y},
                    palette::panel);
    // Held, since a control may replace it.
    if (const std::shared_ptr<const Scene> scene = actions.session.scene()) {
        heading("Pattern");
        pattern_controls(actions, *scene);
        heading("Result");
        result_figures(actions.session, *scene);
        heading("View");
        view_controls(actions, *scene);
        if (actions.can_paint()) paint_controls(actions);
        rounds_controls(actions);
    } else if (actions.session.is_sampling()) {
        text("Sampling…", palette::quiet_text);
    }
    heading("Files");
    file_controls(actions);
}

}  // namespace dartfield::view
