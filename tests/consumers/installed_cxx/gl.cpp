#include <dartfield/gl.hpp>

int main() {
    return dartfield::gl::make_sampler().sample({}, {.radius = 0.1}).empty() ? 1 : 0;
}
