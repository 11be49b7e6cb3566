// Plants twelve oaks and then grass, in a field that has a pond and grows thinner to the east.
#include <dartfield/dartfield.h>
#include <stdio.h>

static const double fence[] = {0, 0, 100, 10, 90, 70, 5, 60};
static const double pond[] = {40, 25, 60, 25, 50, 45};
static const dartfield_ring field[] = {{.vertices = fence, .vertex_count = 4},
                                       {.vertices = pond, .vertex_count = 3, .is_hole = true}};

static const float soil[] = {1.0F, 0.7F, 0.4F, 0.2F};
static const dartfield_map fertility = {.data = soil, .width = 4, .height = 1};

static const dartfield_class plants[] = {{.radius = 8, .count = 12}, {.radius = 1}};

static const dartfield_options options = {
    .classes = plants, .class_count = 2, .polygon = field, .ring_count = 2, .density = &fertility};

static void print_plants(dartfield_points* points, uint64_t count) {
    static const char* const names[] = {"oak", "grass"};
    const double* xy = dartfield_points_data(points);
    const double* radii = dartfield_points_radii(points);
    const uint8_t* classes = dartfield_points_classes(points);
    for (uint64_t i = 0; i < count; ++i) {
        printf("%s %g %g %g\n", names[classes[i]], xy[2 * i], xy[2 * i + 1], radii[i]);
    }
}

int main(void) {
    dartfield_domain box;
    dartfield_sampler* sampler = NULL;
    dartfield_points* points = NULL;
    dartfield_summary summary;

    const bool failed = dartfield_bounds(options.polygon, options.ring_count, &box) ||
                        dartfield_sampler_create(DARTFIELD_CONTEXT_HEADLESS, &sampler) ||
                        dartfield_sample(sampler, &box, &options, &points, &summary);
    if (failed) {
        (void)fprintf(stderr, "%s\n", dartfield_last_error());
    } else {
        print_plants(points, summary.count);
    }

    dartfield_points_destroy(points);
    dartfield_sampler_destroy(sampler);
    return failed;
}
