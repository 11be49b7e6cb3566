#include <dartfield/dartfield.h>
#include <stdio.h>

int main(void) {
    const dartfield_domain screen = {.high = {1920, 1080}};
    const dartfield_options options = {.radius = 10, .seed = 7};
    dartfield_sampler* sampler = NULL;
    dartfield_points* points = NULL;
    dartfield_summary summary;

    dartfield_status status = dartfield_sampler_create(DARTFIELD_CONTEXT_HEADLESS, &sampler);
    if (status == DARTFIELD_OK) {
        status = dartfield_sample(sampler, &screen, &options, &points, &summary);
    }
    if (status == DARTFIELD_OK) {
        const double* xy = dartfield_points_data(points);
        for (uint64_t i = 0; i < summary.count; ++i) printf("%g %g\n", xy[2 * i], xy[2 * i + 1]);
    } else {
        (void)fprintf(stderr, "%s\n", dartfield_last_error());
    }

    dartfield_points_destroy(points);
    dartfield_sampler_destroy(sampler);
    return status;
}
