#include "apps/view/draw/backdrop.hpp"

#include <utility>
#include <vector>

#include "apps/view/draw/surface.hpp"

namespace dartfield::view {
namespace {

Vertices edges_of(const Box3& box) {
    std::vector<Point3<double>> ends;
    const auto corner = [&](int number) {
        const auto along = [&](int axis) {
            return ((number >> axis & 1) != 0 ? box.high : box.low)[axis];
        };
        return Point3<double>{along(0), along(1), along(2)};
    };
    for (int number = 0; number < 8; ++number) {
        for (const int step : {1, 2, 4}) {
            if ((number & step) == 0)
                ends.insert(ends.end(), {corner(number), corner(number + step)});
        }
    }
    return Vertices(std::span(std::as_const(ends)));
}

Vertices edges_of(std::span<const Ring> polygon) {
    std::vector<Point2<double>> ends;
    for (const Ring& ring : polygon) {
        for (std::size_t index = 0; index < ring.vertices.size(); ++index) {
            ends.insert(ends.end(),
                        {ring.vertices[index], ring.vertices[(index + 1) % ring.vertices.size()]});
        }
    }
    return Vertices(std::span(std::as_const(ends)));
}

}  // namespace

void Backdrop::Layer::show(const std::shared_ptr<const Painting>& next) {
    if (next == painting) return;
    painting = next;
    texture = next ? texture_of(next->texels, next->width, next->height) : Object();
}

void Backdrop::show(const Scene& scene) {
    const Inputs& inputs = *scene.inputs;
    density_.show(scene.request.density ? scene.request.density : inputs.density());
    mask_.show(scene.request.mask ? scene.request.mask : inputs.mask());
    if (scene.inputs == inputs_) return;
    inputs_ = scene.inputs;
    edges_ = edges_of(inputs.bounds());
    polygon_ = edges_of(scene.task.options.polygon);
    others_ = Vertices(inputs.others());
    mesh_ = {};
    triangles_ = {};
    if (const Mesh* const mesh = scene.task.mesh()) {
        // A file's mesh is read as packed doubles.
        mesh_ = Vertices(std::span(static_cast<const Point3<double>*>(mesh->vertices.data),
                                   mesh->vertices.count));
        triangles_ =
            detail::gl::make_buffer(mesh->triangle_count * sizeof(Triangle), mesh->triangles, 0);
    }
}

void Backdrop::draw(Brush& brush, const Scene& scene, const Look& look) const {
    if (scene.inputs->is_in_space()) {
        draw_space(brush, scene);
    } else {
        draw_plane(brush, scene, look);
    }
    const bool is_cloud = scene.inputs->table() != nullptr;
    brush.dots(others_.view(), {others_.count},
               {.colour = faded(palette::other, is_cloud ? 0.6F : 1),
                .radius = is_cloud ? 0 : scene.summary.radius / 3,
                .least_radius = look.scale * (is_cloud ? 0.8F : 1.5F),
                .is_ball = scene.inputs->is_in_space()});
}

void Backdrop::draw_plane(Brush& brush, const Scene& scene, const Look& look) const {
    const Box2* const box = scene.task.plane_box();
    if (box == nullptr) return;
    brush.rectangle(scene.request.window ? look.camera.visible() : *box, palette::domain);
    if (density_.painting) brush.picture(*box, density_.texture.name(), palette::map, {1, 0});
    if (mask_.painting) brush.picture(*box, mask_.texture.name(), palette::background, {-1, 1});
    if (!scene.request.window)
        brush.lines(edges_, faded(palette::outline, polygon_.count > 0 ? 0.3F : 1));
    brush.lines(polygon_, palette::other);
}

void Backdrop::draw_space(Brush& brush, const Scene& scene) const {
    const Mesh* const mesh = scene.task.mesh();
    if (scene.task.in_space<Box3>() != nullptr) brush.lines(edges_, palette::outline);
    if (mesh == nullptr) return;
    // A solid's points are inside it, so its mesh is only a shade behind them.
    const bool is_solid = scene.task.in_space<Solid>() != nullptr;
    constexpr Colour shade = from_hex(0x2a3340);
    brush.triangles(mesh_, triangles_, mesh->triangle_count, is_solid ? shade : palette::mesh);
    if (is_solid) glClear(GL_DEPTH_BUFFER_BIT);
}

}  // namespace dartfield::view
