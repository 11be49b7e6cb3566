#include "apps/view/draw/canvas.hpp"

#include <algorithm>
#include <cmath>

namespace dartfield::view {
namespace {

/// Twice the distance to the furthest corner, so that balls at the corners fit too.
double depth_of(const Scene& scene, const Camera& camera) {
    const Box3& box = scene.inputs->bounds();
    const auto reach = [&](int axis) {
        return std::max(camera.middle[axis] - box.low[axis], box.high[axis] - camera.middle[axis]);
    };
    return 2 *
           std::max({std::hypot(reach(0), reach(1), reach(2)),
                     std::min(scene.summary.radius, 1e3 * camera.height), 1e-3 * camera.height});
}

DotStyle style_of(const Scene& scene, const Look& look, bool is_copy) {
    const float share = std::array{0.25F, 0.5F, 1.0F}[static_cast<int>(look.style)];
    const bool is_ball = scene.inputs->is_in_space();
    // Under a density, dots that grew with their spacing would cancel the tone.
    const bool shows_tone =
        look.style == Style::dots && scene.task.has_density() && scene.task.options.classes.empty();
    DotStyle style{.colour = is_copy ? palette::copy : palette::point,
                   .radius = (shows_tone ? 0.42 : share) * scene.summary.radius,
                   .own_share = shows_tone ? 0 : share,
                   .is_ball = is_ball};
    if (is_ball) style.colour = palette::ball;
    if (look.prefix) style.least_radius = 1.5F * look.scale;
    if (look.style != Style::dots && !is_ball) {
        const bool has_rim = style.radius * look.camera.scale() > 4;
        style.colour = is_copy ? palette::outline : palette::empty_pixel;
        style.rim = has_rim ? look.scale : 0;
        style.fill = look.style == Style::disks ? 0.35F : 0.12F;
    }
    return style;
}

}  // namespace

Canvas::Canvas()
    : points_per_frame_(detail::gl::renderer_name().starts_with("llvmpipe") ? 8e4 : 1e7) {}

template <typename Action>
void Canvas::each_tile(Action action) {
    const Camera& camera = look_->camera;
    const Box2* const box = scene_->task.plane_box();
    const bool is_tiled = box != nullptr && scene_->task.options.boundary == Boundary::periodic;
    const Box2 visible = camera.visible();
    Point2<double> period{};
    Point2<double> first{};
    std::array counts{1, 1};
    for (int axis = 0; axis < 2 && is_tiled; ++axis) {
        period[axis] = box->high[axis] - box->low[axis];
        const auto tile_at = [&](double coordinate) {
            return std::floor((coordinate - box->low[axis]) / period[axis]);
        };
        const double middle = tile_at(camera.middle[axis]);
        constexpr int each_way = most_tiles / 2;
        first[axis] =
            std::max(tile_at(visible.low[axis] - scene_->summary.radius), middle - each_way);
        const double last =
            std::min(tile_at(visible.high[axis] + scene_->summary.radius), middle + each_way);
        counts[axis] = static_cast<int>(last - first[axis]) + 1;
    }
    for (int tile = 0; tile < counts[0] * counts[1]; ++tile) {
        const std::array steps{tile % counts[0], tile / counts[0]};
        const Point2<double> at{first[0] + steps[0], first[1] + steps[1]};
        Camera moved = camera;
        for (int axis = 0; axis < 2; ++axis) moved.middle[axis] -= at[axis] * period[axis];
        brush_.aim(moved, depth_of(*scene_, moved));
        if (scene_->inputs->is_in_space() && look_->slice.share < 1) {
            const auto [axis, share] = look_->slice;
            const Box3& bounds = scene_->inputs->bounds();
            brush_.cut(axis, std::lerp(bounds.low[axis], bounds.high[axis], share));
        }
        action(at != Point2<double>{});
    }
}

void Canvas::begin(const std::shared_ptr<const Scene>& scene, const Look& look) {
    if (scene != scene_) {
        // The worker may write the old buffers as soon as they are let go.
        glFinish();
        scene_ = scene;
        backdrop_.show(*scene);
        rounds_.reset();
        if (scene->recording && !scene->recording->rounds.empty())
            rounds_.emplace(*scene->recording);
    }
    look_ = look;
    share_ = {.first = 1};
    const auto [red, green, blue, opacity] = palette::background;
    glClearColor(red, green, blue, opacity);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (!scene) return;

    int tiles = 0;
    each_tile([&](bool is_copy) {
        ++tiles;
        if (!is_copy || !rounds_) backdrop_.draw(brush_, *scene, look);
        if (!is_copy && rounds_) rounds_->draw(brush_, *scene->recording, look);
    });
    if (rounds_) return;
    const std::uint64_t count = std::min(scene->summary.count, look.prefix.value_or(UINT64_MAX));
    const double frames = std::ceil(static_cast<double>(count) * tiles / points_per_frame_);
    share_ = {count, 0, static_cast<int>(std::clamp<double>(frames, 1, Share::most_step))};
}

void Canvas::draw_points() {
    each_tile([&](bool is_copy) {
        const DotStyle style = style_of(*scene_, *look_, is_copy);
        brush_.dots(scene_->buffers, share_, style);
        if (style.rim == 0) return;
        PointBuffers centres = scene_->buffers;
        centres.classes = 0;
        brush_.dots(centres, share_,
                    {.colour = is_copy ? palette::copy : palette::point,
                     .radius = scene_->summary.radius / 20,
                     .least_radius = look_->scale});
    });
    ++share_.first;
}

void Canvas::draw(const std::shared_ptr<const Scene>& scene, const Look& look, GLuint target,
                  int left) {
    const auto [width, height] = look.camera.size;
    surface_.bind(look.camera.size);
    (scene && scene->inputs->is_in_space() ? glEnable : glDisable)(GL_DEPTH_TEST);
    if (scene != scene_ || look != look_) begin(scene, look);
    if (!is_complete()) draw_points();
    glBlitNamedFramebuffer(surface_.name(), target, 0, 0, width, height, left, 0, left + width,
                           height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    detail::gl::check("drawing");
}

}  // namespace dartfield::view
