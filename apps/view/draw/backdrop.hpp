// What lies behind the points: the box, the maps, the polygon, the mesh and the other points.
#pragma once

#include <memory>

#include "apps/view/draw/brush.hpp"
#include "apps/view/look.hpp"

namespace dartfield::view {

class Backdrop {
public:
    /// Uploads whatever differs from the last scene's.
    void show(const Scene& scene);
    void draw(Brush& brush, const Scene& scene, const Look& look) const;

private:
    struct Layer {
        std::shared_ptr<const Painting> painting;
        Object texture;

        void show(const std::shared_ptr<const Painting>& next);
    };

    void draw_plane(Brush& brush, const Scene& scene, const Look& look) const;
    void draw_space(Brush& brush, const Scene& scene) const;

    std::shared_ptr<const Inputs> inputs_;
    Layer density_;
    Layer mask_;
    Vertices edges_;
    Vertices polygon_;
    Vertices others_;
    Vertices mesh_;
    Object triangles_;
};

}  // namespace dartfield::view
