// The public calls for a cloud: they check a request and find room for the indices.
#include <string>

#include "dartfield/dartfield.hpp"
#include "sampler/cloud/thin/job.hpp"
#include "sampler/parallel/input.hpp"
#include "sampler/state.hpp"
#include "sampler/text.hpp"
#include "sampler/validate.hpp"

namespace dartfield {
namespace detail {
namespace {

void check_request(const Cloud& cloud, const Options& options) {
    using enum Option;
    refuse_options(options, "a cloud",
                   {classes, boundary, polygon, mask, density, spacing, fixed, fixed_3d, raster});
    validate(options);
    check_layout(cloud, "the cloud");
    if (options.radius &&
        (*options.radius < least_cloud_radius || *options.radius > max_cloud_length)) {
        throw InvalidRequest("the radius is " + exact_text(*options.radius) +
                             ": for a cloud, give one from " + exact_text(least_cloud_radius) +
                             " to " + exact_text(max_cloud_length));
    }
    if (options.count > cloud.count) {
        throw InvalidRequest("the count is " + std::to_string(*options.count) +
                             ", but the cloud has only " + std::to_string(cloud.count) +
                             " points: ask for fewer");
    }
}

void check_room(std::uint64_t count, const IndexSpan& out) {
    if (count <= out.capacity) return;
    throw InvalidRequest(std::to_string(count) + " indices do not fit in room for " +
                         std::to_string(out.capacity) +
                         ": give room for as many as the cloud has points");
}

/// The points of a plain box that take as long.
double rough_work(const ThinJob& job) {
    return static_cast<double>(job.cloud.count) * (job.options.count ? 2 : 0.5);
}

Summary run(Dispatcher& dispatcher, const ThinJob& job, Memory output_memory) {
    const Demands demands{
        .uses_device_memory = job.cloud.memory == Memory::device || output_memory == Memory::device,
        .work = [&] { return rough_work(job); }};
    return dispatcher.compose(job.options, demands,
                              [&](Composer& composer) { return composer.thin(job); });
}

}  // namespace
}  // namespace detail

Thinned Sampler::thin(const Cloud& cloud, const Options& options) {
    detail::check_request(cloud, options);
    Thinned thinned;
    const auto provide = [&](std::uint64_t count) {
        thinned.indices.resize(count);
        return IndexSpan{thinned.indices.data(), count};
    };
    thinned.summary = detail::run(*state_, {cloud, options, provide}, Memory::host);
    return thinned;
}

Summary Sampler::thin_into(const Cloud& cloud, const Options& options, IndexSpan out) {
    detail::check_request(cloud, options);
    if (out.memory > Memory::device)
        throw InvalidRequest(
            "the buffer is in an unknown kind of memory: give one of its constants");
    if (out.capacity > 0 && out.data == nullptr)
        throw InvalidRequest("the buffer has a capacity but no data: give both");
    detail::check_room(options.count.value_or(0), out);
    const auto provide = [&](std::uint64_t count) {
        detail::check_room(count, out);
        return IndexSpan{out.data, count, out.memory};
    };
    return detail::run(*state_, {cloud, options, provide}, out.memory);
}

}  // namespace dartfield
