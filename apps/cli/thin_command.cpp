#include "apps/cli/commands.hpp"
#include "apps/cli/delivery.hpp"
#include "apps/cli/pictures.hpp"
#include "apps/cli/sample_request.hpp"
#include "apps/samplers.hpp"

namespace dartfield::cli {
namespace {

SampleReport thin_to(Delivery& delivery, const ThinCommand& command) {
    ProgressLine progress("reading");
    Options options = command.sampling.options;
    const io::PointTable table(command.cloud, options.threads);
    const Cloud cloud = table.cloud();
    if (cloud.dimension == 3) delivery.require_3d();

    progress.begin("thinning");
    options.progress = progress.callback();
    const Thinned kept = full_sampler().thin(cloud, options);

    const bool is_picture =
        delivery.format() == io::Format::png || delivery.format() == io::Format::svg;
    io::WriteOptions writing = is_picture ? picture_of(cloud, kept) : io::WriteOptions();
    writing.threads = options.threads;
    return {options,
            kept.summary,
            {.count = cloud.count,
             .dtype = cloud.is_float32 ? Dtype::f32 : Dtype::f64,
             .left_out = delivery.write_rows(table, kept.indices, writing, progress)}};
}

}  // namespace

ExitStatus run(const ThinCommand& command) {
    const Options& options = command.sampling.options;
    refuse_radius_with_count(options);
    if (!options.radius && !options.count) {
        throw InvalidRequest("nothing sets the spacing: give --radius R or --count N");
    }
    Delivery delivery(command.sampling);
    delivery.print(thin_to(delivery, command));
    return ExitStatus::success;
}

}  // namespace dartfield::cli
