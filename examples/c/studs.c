// Spreads 50 points over a tetrahedron, and prints each with its triangle and its normal.
#include <dartfield/dartfield.h>
#include <stdio.h>

static const double corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
static const uint32_t triangles[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
static const dartfield_mesh mesh = {
    .vertices = {.data = corners, .count = 4}, .triangles = triangles, .triangle_count = 4};
static const dartfield_domain surface = {.shape = DARTFIELD_SHAPE_SURFACE, .mesh = &mesh};

int main(void) {
    const dartfield_options options = {.count = 50};
    dartfield_sampler* sampler = NULL;
    dartfield_points* points = NULL;
    dartfield_summary summary;

    dartfield_status status = dartfield_sampler_create(DARTFIELD_CONTEXT_HEADLESS, &sampler);
    if (status == DARTFIELD_OK) {
        status = dartfield_sample(sampler, &surface, &options, &points, &summary);
    }
    if (status == DARTFIELD_OK) {
        const uint32_t* faces = dartfield_points_faces(points);
        const double* place = dartfield_points_data(points);
        const double* normal = dartfield_points_normals(points);
        for (uint64_t i = 0; i < summary.count; ++i, place += 3, normal += 3) {
            printf("face %u at %g %g %g facing %g %g %g\n", (unsigned)faces[i], place[0], place[1],
                   place[2], normal[0], normal[1], normal[2]);
        }
    } else {
        (void)fprintf(stderr, "%s\n", dartfield_last_error());
    }

    dartfield_points_destroy(points);
    dartfield_sampler_destroy(sampler);
    return status;
}
