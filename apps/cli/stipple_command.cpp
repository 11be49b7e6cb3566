#include <fmt/format.h>

#include <span>

#include "apps/cli/commands.hpp"
#include "apps/cli/delivery.hpp"
#include "apps/cli/sample_request.hpp"
#include "apps/samplers.hpp"

namespace dartfield::cli {
namespace {

/// Data formats hold no page, so there it can only set the number of dots, or the figures.
void refuse_idle_options(const StippleCommand& command, std::optional<io::Format> format) {
    const io::Page& page = command.page;
    if (page.dpi && format != io::Format::png) {
        throw InvalidRequest("--dpi is for a PNG: drop it, or give -o a .png file");
    }
    if (format == io::Format::png || format == io::Format::svg) return;
    const SampleCommand& sampling = command.sampling;
    if (!command.dot && (page.width || page.height)) {
        throw InvalidRequest(
            "--size without --dot changes only a picture: drop it, or give -o a .svg or .png file");
    }
    if (command.dot && (sampling.options.count || sampling.options.radius) && !sampling.json) {
        throw InvalidRequest(
            "--dot with --count or --radius changes only a picture: drop one, or give -o a .svg or "
            ".png file");
    }
}

template <Coordinate Real>
SampleReport stipple_to(Delivery& delivery, const StippleCommand& command) {
    ProgressLine progress("reading");
    const SampleRequest request(command.sampling, false);
    const io::Image image = io::read_map(command.image, io::MapUse::picture);
    const Box2 box = command.sampling.domain.box || command.sampling.polygon
                         ? std::get<Box2>(*request.box())
                         : pixel_box(image.map());
    const io::Format format = delivery.format().value_or(io::Format::svg);
    io::validate(command.page, box, format);

    Stippling stippling = command.stippling;
    stippling.box = box;
    stippling.alpha = image.alpha_map();
    if (command.dot) stippling.dot = io::dot_in_box(*command.dot, command.page, box, format);
    Options options = request.options();
    options.progress = progress.callback();
    progress.begin("stippling");
    Sampler sampler = full_sampler();
    Stipples<Real> stipples = stipple<Real>(sampler, image.map(), stippling, options);

    if (delivery.format() && format != io::Format::png && !options.progressive) {
        progress.begin("ordering");
        order_for_pen<Real>(stipples.points, options);
    }
    io::Page page = command.page;
    page.dot = stipples.dot;
    page.invert = stippling.invert;
    delivery.write(stipples.points, {.box = box, .threads = options.threads, .page = page},
                   progress);
    return {options, box, stipples.points.summary(), stipples.dot};
}

}  // namespace

ExitStatus run(const StippleCommand& command) {
    refuse_radius_with_count(command.sampling.options);
    Delivery delivery(command.sampling);
    refuse_idle_options(command, delivery.format());
    delivery.print(delivery.dtype() == Dtype::f32 ? stipple_to<float>(delivery, command)
                                                  : stipple_to<double>(delivery, command));
    return ExitStatus::success;
}

}  // namespace dartfield::cli
