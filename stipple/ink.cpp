#include "stipple/ink.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "sampler/maps/inspect.hpp"
#include "sampler/region/rings.hpp"

namespace dartfield::detail {
namespace {

constexpr int white = 0xffff;
/// Along each side, for the outline of a polygon over a coarse picture.
constexpr int outline_probes = 1024;

Texels checked_texels(Team& team, const Map& map, MapUse use, const std::string& name,
                      const Box2& box) try {
    if (is_on_device(map)) {
        throw InvalidRequest(name_of(use) + " is on the device: copy it to the host for stippling");
    }
    check_layout(map, use, 0);
    if (map.texel != Texel::u8 && map.texel != Texel::u16) {
        static_cast<void>(check_values(team.executor(), map, use, 0));
    }
    return layer_of(map, 0, box);
} catch (const InvalidRequest& error) {
    // The rules are those of the sampler's maps, whose messages open with the map's name.
    throw InvalidRequest(name + std::string(error.what()).substr(name_of(use).size()));
}

std::vector<float> make_levels(const Stippling& stippling) {
    std::vector<float> levels(white + 1);
    for (int level = 0; level <= white; ++level) {
        const double darkness = (stippling.invert ? level : white - level) / double{white};
        if (darkness < stippling.cutoff) continue;
        levels[level] = static_cast<float>(std::pow(darkness, stippling.gamma));
    }
    return levels;
}

OutlineStorage bin_outline(Team& team, std::span<const Ring> polygon, const Box2& box) {
    const Path path = join_rings(polygon, box);
    const Rect area{box.low, box.high};
    const double pitch = std::max(area.side(0), area.side(1)) / outline_probes;
    return bin_edges(team.executor(), {.path = path,
                                       .vertices = path.vertices.data(),
                                       .area = area,
                                       .least_radius = pitch,
                                       .usual_radius = pitch,
                                       .points = outline_probes * outline_probes});
}

}  // namespace

Ink::Ink(Team& team, const Map& picture, const Box2& box, const Stippling& stippling,
         const Options& options)
    : box_(box),
      picture_(checked_texels(team, picture, MapUse::density, "the picture", box)),
      levels_(make_levels(stippling)) {
    if (stippling.alpha) {
        alpha_ = checked_texels(team, *stippling.alpha, MapUse::density, "the alpha map", box);
    }
    if (options.mask) mask_ = checked_texels(team, *options.mask, MapUse::mask, "the mask", box);
    if (!options.polygon.empty()) outline_ = bin_outline(team, options.polygon, box);

    const auto probes_along = [&](int axis) {
        const int pixels = picture_.stretch.size[axis];
        const int finest =
            std::max({pixels, alpha_ ? alpha_->stretch.size[axis] : 0,
                      mask_ ? mask_->stretch.size[axis] : 0, outline_ ? outline_probes : 0});
        return (finest + pixels - 1) / pixels * pixels;
    };
    probes_ = Stretch::over(box, probes_along(0), probes_along(1));
}

bool Ink::is_at(Point2<double> point) const {
    const bool is_in_box = point[0] >= box_.low[0] && point[0] < box_.high[0] &&
                           point[1] >= box_.low[1] && point[1] < box_.high[1];
    return is_in_box && of(picture_.at(point)) > 0 && opacity(point) > 0;
}

void Ink::read_row(int row, std::span<float> out) const {
    const int width = picture_.width();
    const int pixel_row = row / (probes_.size[1] / picture_.height());
    for (int column = 0; column < width; ++column) out[column] = of(picture_.at(column, pixel_row));
    if (!alpha_ && !mask_ && !outline_) return;

    const int cuts = probes_.size[0] / width;
    const double y = coordinate_of(probes_, 1, row + 0.5);
    // Backwards, so that no pixel is overwritten before its probes have read it.
    for (int column = probes_.size[0] - 1; column >= 0; --column) {
        const float ink = out[column / cuts];
        out[column] = ink > 0 ? ink * opacity({coordinate_of(probes_, 0, column + 0.5), y}) : 0;
    }
}

float Ink::of(double luminance) const {
    const double half_up = luminance * white + 0.5;
    return levels_[static_cast<int>(half_up)];
}

float Ink::opacity(Point2<double> point) const {
    if (mask_ && mask_->at(point) == 0) return 0;
    if (outline_ && outline_->view.fit(Rect::at(point)) != Fit::inside) return 0;
    return alpha_ ? static_cast<float>(alpha_->at(point)) : 1;
}

}  // namespace dartfield::detail
