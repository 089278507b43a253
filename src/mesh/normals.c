/* Normals for the corners that have none. */
#include "mesh/normals.h"

uint32_t ss_add_normal(ss_builder *builder, ss_point normal) {
    /* A triangle with no area covers no pixel, but its vertices are still shaded. */
    if (ss_point_dot(normal, normal) == 0) normal.z = 1;
    return ss_add_attribute(builder, SS_NORMAL, (double[]){normal.x, normal.y, normal.z});
}

static void make_flat_normals(ss_builder *builder, uint32_t *normal_of) {
    SS_RESERVE(&builder->pool, builder->streams[SS_NORMAL].values, 3 * builder->triangle_count);
    for (uint32_t i = 0; i < builder->corners.count; i += 3)
        normal_of[i] = normal_of[i + 1] = normal_of[i + 2] =
            ss_add_normal(builder, ss_face_normal(builder, i));
}

/* The index of the corner's own normal, or SS_NONE if it has none that points anywhere. */
static uint32_t given_normal(const ss_builder *builder, uint32_t corner) {
    const ss_stream *stream = &builder->streams[SS_NORMAL];
    uint32_t index = ss_stream_index(builder, stream, corner);
    if (index >= ss_attribute_count(builder, SS_NORMAL)) return SS_NONE;
    const float *normal = &stream->values.items[3 * index];
    return fabsf(normal[0]) + fabsf(normal[1]) + fabsf(normal[2]) > 0 ? index : SS_NONE;
}

void ss_make_normals(ss_builder *builder, bool flat) {
    uint32_t count = builder->corners.count, given = 0;
    while (given < count && given_normal(builder, given) != SS_NONE) given++;
    if (given == count) return;

    ss_stream *stream = &builder->streams[SS_NORMAL];
    uint32_t *normal_of = ss_pool_indices(&builder->pool, count);
    for (uint32_t corner = 0; stream->values.count > 0 && corner < count; corner++)
        normal_of[corner] = given_normal(builder, corner);
    ss_pool_free(&builder->pool, stream->corners.items);
    stream->corners = (ss_indices){normal_of, count, count};
    stream->indexing = SS_INDEX_OWN;
    (flat ? make_flat_normals : ss_make_smooth_normals)(builder, normal_of);
}
