// The canvas's GLSL. `Programs` puts a version, POSITION and `prelude` before each, and defines the
// variant's macros.
#pragma once

namespace dartfield::view::shaders {

// The middle is subtracted in double precision, so map coordinates and deep zooms lose nothing.
inline constexpr const char* prelude = R"(
uniform dvec4 middle_and_scale;
uniform mat3 rotation;
uniform vec3 half_viewport;
uniform vec4 colour;
uniform vec2 half_canvas;
// What has a positive dot product with it is cut away.
uniform vec4 slice;

dvec3 widened(dvec2 place) { return dvec3(place, 0); }
dvec3 widened(dvec3 place) { return place; }

// In pixels from the middle of the canvas: right, up, and toward the eye.
vec3 seen(dvec3 place) {
    return rotation * vec3((place - middle_and_scale.xyz) * middle_and_scale.w);
}
vec4 clipped(vec3 pixel) { return vec4(pixel * vec3(1, 1, -1) / half_viewport, 1); }

vec3 lit(vec3 base, vec3 normal) {
    const vec3 light = normalize(vec3(-0.4, 0.6, 0.7));
    float gloss = pow(max(dot(normal, normalize(light + vec3(0, 0, 1))), 0), 40);
    return base * (0.25 + 0.15 * normal.z + 0.62 * max(dot(normal, light), 0)) + 0.2 * gloss;
}
)";

// Small dots are point sprites. A sprite's size is limited, so with QUADS each becomes two
// triangles.
inline constexpr const char* dot_vertex = R"(
// The radius in units, its share of a point's own, and the least in pixels.
uniform vec3 radii;
uniform bool has_classes;
uniform vec3 class_colours[16];
layout(location = 0) in POSITION position;
layout(location = 2) in REAL own_radius;
layout(location = 3) in uint own_class;
out Dot { flat vec4 ball; flat vec4 colour; } made;

void main() {
    float radius = radii.y > 0 ? float(own_radius * middle_and_scale.w) * radii.y : radii.x;
    radius = max(radius, radii.z);
    // A dot that is too small to draw is faint instead, so that a crowd keeps its tone.
    float drawn = max(radius, 0.7);
    made.ball = vec4(seen(widened(position)), drawn);
    made.colour = vec4(has_classes ? class_colours[own_class % 16] : colour.rgb,
                      colour.a * max(radius * radius / (drawn * drawn + 1.0 / 12), 0.004));
    gl_Position = clipped(made.ball.xyz);
    gl_PointSize = 2 * drawn + 1;
}
)";

inline constexpr const char* dot_geometry = R"(
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
in Dot { flat vec4 ball; flat vec4 colour; } given[];
out Dot { flat vec4 ball; flat vec4 colour; } made;

void main() {
    vec4 ball = given[0].ball;
    vec2 low = max(ball.xy - ball.w - 1, -half_canvas);
    vec2 high = min(ball.xy + ball.w + 1, half_canvas);
    if (any(greaterThanEqual(low, high))) return;
    for (int corner = 0; corner < 4; ++corner) {
        made.ball = ball;
        made.colour = given[0].colour;
        gl_Position = clipped(vec3(mix(low, high, bvec2(corner % 2, corner / 2)), 0));
        EmitVertex();
    }
}
)";

inline constexpr const char* dot_fragment = R"(
in Dot { flat vec4 ball; flat vec4 colour; } given;
out vec4 result;

#ifdef BALLS
void main() {
    vec2 offset = gl_FragCoord.xy - half_canvas - given.ball.xy;
    float left = given.ball.w * given.ball.w - dot(offset, offset);
    if (left < 0) discard;
    vec3 front = vec3(offset, sqrt(left));
    vec3 shade = lit(given.colour.rgb, front / given.ball.w);
    float past = dot(slice, vec4(given.ball.xyz + front, 1));
    if (past > 0) {
        if (slice.z <= 0 || past > 2 * front.z * slice.z) discard;
        front.z -= past / slice.z;
        shade = mix(given.colour.rgb, vec3(1), 0.7);
    }
    float depth = (given.ball.z + front.z) / half_viewport.z;
    // Far ones are dimmer, or a deep crowd would look flat.
    result = vec4(shade * clamp(0.85 + 1.1 * depth, 0.4, 1.05), 1);
    gl_FragDepth = 0.5 - 0.5 * depth;
}
#else
// The opacity of the inside, and the width of the rim in pixels.
uniform vec2 paint;
// Of a square, as shares of the radius. They are 0 for a disk.
uniform vec2 half_sides;

void main() {
    vec2 offset = abs(gl_FragCoord.xy - half_canvas - given.ball.xy);
    vec2 room = half_sides * given.ball.w - offset;
    float depth = half_sides.x > 0 ? min(room.x, room.y) : given.ball.w - length(offset);
    float opacity = mix(1, paint.x, clamp(depth - paint.y + 0.5, 0, 1));
    result = vec4(given.colour.rgb, given.colour.a * opacity * clamp(depth + 0.5, 0, 1));
}
#endif
)";

inline constexpr const char* shape_vertex = R"(
layout(location = 0) in POSITION position;
out vec3 pixel;

void main() {
    pixel = seen(widened(position));
    gl_Position = clipped(pixel);
}
)";

inline constexpr const char* shape_fragment = R"(
uniform bool is_lit;
in vec3 pixel;
out vec4 result;

void main() {
    vec3 normal = cross(dFdx(pixel), dFdy(pixel));
    if (is_lit && dot(slice, vec4(pixel, 1)) > 0) discard;
    result = is_lit ? vec4(lit(colour.rgb, normalize(normal)), colour.a) : colour;
}
)";

// A rectangle, cut to the canvas, with the part of a texture that lies on it.
inline constexpr const char* picture_vertex = R"(
uniform vec4 corners;
uniform vec4 texture_corners;
out vec2 place;

void main() {
    bvec2 corner = bvec2(gl_VertexID % 2, gl_VertexID / 2);
    place = mix(texture_corners.xy, texture_corners.zw, corner);
    gl_Position = clipped(vec3(mix(corners.xy, corners.zw, corner), 0));
}
)";

inline constexpr const char* picture_fragment = R"(
// The opacity is the texel times the first, plus the second.
uniform vec2 levels;
layout(binding = 0) uniform sampler2D picture;
in vec2 place;
out vec4 result;

void main() {
    result = vec4(colour.rgb, colour.a * clamp(texture(picture, place).r * levels.x + levels.y, 0, 1));
}
)";

}  // namespace dartfield::view::shaders
