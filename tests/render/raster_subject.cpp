#include "render/raster_engine.hpp"
#include "tests/sampler/subject.hpp"

namespace dartfield::test {

Backend subject_backend() {
    static const BackendStatus raster = gl::backends().back();
    return skip_unless_available(raster);
}

Sampler subject_sampler() {
    return gl::make_sampler();
}

std::vector<std::unique_ptr<detail::Engine>> subject_engines() {
    using detail::gl::Route;
    subject_backend();
    std::vector<std::unique_ptr<detail::Engine>> engines;
    for (const Route route : {Route::best, Route::host}) {
        auto engine = make_raster_engine(gl::Context::headless, std::nullopt, route);
        // Without interop the two routes are one.
        if (engines.empty() || engine->description() != engines[0]->description())
            engines.push_back(std::move(engine));
    }
    return engines;
}

}  // namespace dartfield::test
