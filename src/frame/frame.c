#include "frame/frame.h"

#include "frame/numbers.h"

ss_rectangle ss_rectangle_overlap(ss_rectangle a, ss_rectangle b) {
    int32_t left = a.left > b.left ? a.left : b.left, bottom = a.bottom > b.bottom ? a.bottom : b.bottom;
    double width = fmin((double)a.left + a.width, (double)b.left + b.width) - left;
    double height = fmin((double)a.bottom + a.height, (double)b.bottom + b.height) - bottom;
    if (width <= 0 || height <= 0) return (ss_rectangle){0};
    return (ss_rectangle){left, bottom, (uint32_t)width, (uint32_t)height};
}

ss_rectangle ss_draw_bounds(const ss_draw *draw, const ss_target *target) {
    return ss_rectangle_overlap(
        ss_rectangle_overlap((ss_rectangle){0, 0, target->width, target->height}, draw->viewport),
        draw->scissor);
}

bool ss_draw_turns_normals(const ss_draw *draw) {
    return draw->primitive == SS_PRIMITIVE_TRIANGLES && draw->state.turns_normals &&
           draw->state.cull != SS_CULL_BACK && draw->executable->program->reversed_varyings;
}

void ss_stream_read(const ss_stream *stream, uint32_t component, uint32_t first, uint32_t count, float *to) {
    const uint8_t *from = stream->components[component];
    if (!from) {
        for (uint32_t i = 0; i < count; i++) memcpy(to + i, &stream->constant[component], sizeof *to);
        return;
    }
    from += (size_t)first * stream->stride;
    if (stream->type != SS_F32 || stream->stride != sizeof(float)) {
        ss_gather_numbers(stream, component, from, count, to);
        return;
    }
    /* Adding 0 turns the −0 that negating can make back into 0. */
    float sign = stream->negated[component] ? -1.0f : 1.0f;
    uint32_t i = 0;
    SS_UNROLL for (; i + 4 <= count; i += 4)
        ss_f4_store(to + i, ss_f4_load(from + i * sizeof(float)) * sign + 0.0f);
    SS_ROLLED for (; i < count; i++) to[i] = ss_float_at(from + i * sizeof(float)) * sign + 0.0f;
}

const uint32_t *ss_draw_indices(const ss_draw *draw, uint32_t first, uint32_t count, uint32_t *room) {
    const ss_geometry *geometry = draw->geometry;
    uint32_t corners = ss_draw_corners(draw);
    size_t start = corners * (size_t)first;
    if (geometry->indices && geometry->index_size == 4) return (const uint32_t *)geometry->indices + start;
    for (uint32_t i = 0; i < corners * count; i++) {
        if (!geometry->indices)
            room[i] = draw->first_vertex + corners * (first - draw->first_primitive) + i;
        else if (geometry->index_size == 2)
            room[i] = ((const uint16_t *)geometry->indices)[start + i];
        else
            room[i] = ((const uint8_t *)geometry->indices)[start + i];
    }
    return room;
}

void ss_draw_fetch(const ss_draw *draw, uint32_t instance, uint32_t first, uint32_t count, ss_row *rows,
                   uint32_t lane) {
    const ss_program *program = draw->executable->program;
    instance += draw->first_instance;
    for (uint32_t row = 0; row < program->vertex.input_count; row++) {
        uint32_t input = program->vertex_inputs[row];
        int32_t *to = rows[row].i + lane;
        if (input == SS_INPUT_VERTEX_ID) {
            for (uint32_t i = 0; i < count; i++) to[i] = (int32_t)(first + i);
            continue;
        }
        ss_word shared = {.u = instance};
        if (input != SS_INPUT_INSTANCE_ID) {
            const ss_stream *stream = &draw->geometry->streams[input / 4];
            if (!stream->divisor) {
                ss_stream_read(stream, input % 4, first, count, rows[row].f + lane);
                continue;
            }
            ss_stream_read(stream, input % 4, instance / stream->divisor, 1, &shared.f);
        }
        for (uint32_t i = 0; i < count; i++) to[i] = shared.i;
    }
}

uint32_t ss_draw_fetch_batch(const ss_draw *draw, uint32_t instance, uint32_t first, uint32_t count,
                             ss_row *rows) {
    ss_draw_fetch(draw, instance, first, count, rows, 0);
    uint32_t lanes = count;
    for (; lanes % 4; lanes++) ss_draw_fetch(draw, instance, first + count - 1, 1, rows, lanes);
    return lanes;
}

void ss_turn_normals(const ss_program *program, ss_row *rows, uint32_t lanes) {
    for (uint32_t row = 0; row < program->vertex.input_count; row++) {
        if (program->vertex_inputs[row] / 4 != SS_LOCATION_NORMAL) continue;
        for (uint32_t i = 0; i < lanes / 4; i++) rows[row].f4[i] = 0.0f - rows[row].f4[i];
    }
}
