#include "apps/cli/commands.hpp"
#include "apps/cli/delivery.hpp"
#include "apps/cli/pictures.hpp"
#include "apps/cli/sample_request.hpp"
#include "apps/samplers.hpp"

namespace dartfield::cli {
namespace {

template <Coordinate Real>
SampleReport sample_to(Delivery& delivery, const SampleCommand& command) {
    ProgressLine progress("reading");
    const SampleRequest request(command, true);
    progress.begin("sampling");
    Options options = request.options();
    options.progress = progress.callback();

    if (const Domain3* const domain = request.space()) {
        delivery.require_3d();
        const Points<Real, 3> points = full_sampler().sample<Real>(*domain, options);
        delivery.write(points, picture_of(points, *domain, options), progress);
        return {options, request.box(), points.summary(), points.classes()};
    }
    const Box2 box = std::get<Box2>(*request.box());
    const Points<Real> points = full_sampler().sample<Real>(box, options);
    delivery.write(points, picture_of(points, box, options), progress);
    return {options, box, points.summary(), points.classes()};
}

}  // namespace

ExitStatus run(const SampleCommand& command) {
    const Options& options = command.options;
    refuse_radius_with_count(options);
    if (!sets_spacing(command)) {
        throw InvalidRequest(
            "nothing sets the spacing: give --radius R, --count N, --class R or --spacing FILE");
    }
    Delivery delivery(command);
    delivery.print(delivery.dtype() == Dtype::f32 ? sample_to<float>(delivery, command)
                                                  : sample_to<double>(delivery, command));
    return ExitStatus::success;
}

}  // namespace dartfield::cli
