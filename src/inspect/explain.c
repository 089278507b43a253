/* One pixel, from its primitive's vertices to its bytes: the `Inspection` of web/lib/inspection-types.ts. */
#include "base/color.h"
#include "inspect/parts.h"

static const ss_trace_type FLOAT = {"float", "f"}, VEC2 = {"vec2", "ff"}, BOOL = {"bool", "b"};

/* What a language calls the values that are built in. */
typedef struct built_ins {
    const char *position, *point_size, *frag_coord, *front_facing;
    ss_trace_type fours[3]; /* by ss_scalar */
} built_ins;

static const built_ins GLSL = {"gl_Position",
                               "gl_PointSize",
                               "gl_FragCoord",
                               "gl_FrontFacing",
                               {{"vec4", "ffff"}, {"ivec4", "iiii"}, {"uvec4", "uuuu"}}};
static const built_ins HLSL = {"SV_POSITION",
                               "PSIZE",
                               "SV_POSITION",
                               "SV_IsFrontFace",
                               {{"float4", "ffff"}, {"int4", "iiii"}, {"uint4", "uuuu"}}};

static const built_ins *built_ins_of(const ss_executable *executable) {
    return ss_glsl_reflect(executable->source)->is_hlsl ? &HLSL : &GLSL;
}

/* `words` is in the order of the program's varyings. */
static void write_varyings(ss_json *json, const ss_trace_table *table, const ss_word *words,
                           bool inputs_only) {
    for (uint32_t i = 0; i < table->varying_count; i++) {
        const ss_traced_varying *varying = &table->varyings[i];
        if (inputs_only && !varying->is_input) continue;
        ss_word value[SS_MAX_VARYINGS];
        for (size_t k = 0; varying->type.scalars[k]; k++) value[k] = words[table->rows[varying->first + k]];
        ss_write_value(json, varying->name, varying->type, value);
    }
}

static void write_vertex(ss_json *json, const ss_inspector *inspector, const ss_picked_fragment *fragment,
                         int corner) {
    const ss_program *program = fragment->source.draw->executable->program;
    const ss_word *outputs = fragment->vertex_outputs[corner];
    ss_json_open(json, NULL, '{');
    ss_json_number(json, "index", fragment->vertices[corner]);
    ss_rectangle view = fragment->source.draw->viewport;
    ss_f4 point =
        ss_clip_to_picture(&(ss_target){.width = view.width, .height = view.height}, ss_f4_load(outputs));
    float left = (float)view.left,
          top = (float)inspector->picture->height - (float)view.height - (float)view.bottom;
    if (point[2] > 0)
        ss_json_floats(json, "screen", (float[]){left + point[0] / point[2], top + point[1] / point[2]}, 2);
    else
        ss_json_null(json, "screen");

    ss_json_open(json, "outputs", '{');
    const built_ins *names = built_ins_of(fragment->source.draw->executable);
    ss_write_value(json, names->position, names->fours[SS_SCALAR_FLOAT], outputs);
    if (program->writes_point_size)
        ss_write_value(json, names->point_size, FLOAT, outputs + program->point_size_row);
    write_varyings(json, program->trace, outputs + SS_OUTPUT_VARYINGS, false);
    ss_json_close(json, '}');
    ss_write_vertex_steps(json, inspector, fragment, corner);
    ss_json_close(json, '}');
}

static void blend_corners(const ss_object *object, const ss_picked_fragment *fragment,
                          enum ss_attribute_location location, float blend[3]) {
    for (uint32_t k = 0; k < ss_draw_corners(fragment->source.draw); k++) {
        float corner[3];
        ss_vertex_vector(object, location, fragment->vertices[k], corner);
        for (int axis = 0; axis < 3; axis++) blend[axis] += fragment->barycentrics[k] * corner[axis];
    }
}

static void write_surface(ss_json *json, const ss_object *object, const ss_picked_fragment *fragment) {
    float position[4] = {0, 0, 0, 1}, normal[3] = {0};
    blend_corners(object, fragment, SS_LOCATION_POSITION, position);
    blend_corners(object, fragment, SS_LOCATION_NORMAL, normal);
    ss_f4_store(position, ss_transform(&object->model, ss_f4_load(position)));
    ss_normal_to_world(object, normal);
    if (!fragment->source.front_facing && ss_draw_turns_normals(fragment->source.draw))
        for (int axis = 0; axis < 3; axis++) normal[axis] = 0 - normal[axis];

    ss_json_open(json, "surface", '{');
    ss_json_floats(json, "position", position, 3);
    ss_json_floats(json, "normal", normal, 3);
    ss_json_close(json, '}');
}

static void write_inputs(ss_json *json, const ss_program *program, const ss_picked_fragment *fragment) {
    ss_word words[SS_COUNT(fragment->inputs)];
    for (size_t i = 0; i < SS_COUNT(words); i++) words[i] = fragment->inputs[i][fragment->lane];
    ss_word *built_in = words + program->smooth_count + program->flat_count;
    const built_ins *names = built_ins_of(fragment->source.draw->executable);
    /* HLSL has the clip position's w there. */
    if (program->uses_frag_coord && names == &HLSL && built_in[3].f != 0) built_in[3].f = 1 / built_in[3].f;

    ss_json_open(json, "inputs", '{');
    write_varyings(json, program->trace, words, true);
    if (program->uses_frag_coord)
        ss_write_value(json, names->frag_coord, names->fours[SS_SCALAR_FLOAT], built_in);
    if (program->uses_front_facing)
        ss_write_value(json, names->front_facing, BOOL, built_in + (program->uses_frag_coord ? 4 : 0));
    if (program->uses_point_coord)
        ss_write_value(json, "gl_PointCoord", VEC2, words + program->fragment.input_count - 2);
    ss_json_close(json, '}');
}

static void write_centroid_inputs(ss_json *json, const ss_program *program) {
    bool rows[SS_MAX_VARYINGS] = {0};
    for (uint32_t i = 1; i <= program->centroid_count; i++) rows[program->smooth_count - i] = true;
    if (program->centroid_count) ss_write_varying_names(json, "centroidInputs", program->trace, rows);
}

static void write_outputs(ss_json *json, const ss_executable *executable, const ss_word *outputs) {
    const ss_trace_type *fours = built_ins_of(executable)->fours;
    const ss_program *program = executable->program;
    ss_json_open(json, "outputs", '[');
    for (size_t i = 0; i < program->output_count; i++) {
        if (program->output_mask >> i & 1)
            ss_write_value(json, NULL, fours[ss_glsl_reflect(executable->source)->output_scalars[i]],
                           outputs + 4 * i);
        else
            ss_json_null(json, NULL);
    }
    ss_json_close(json, ']');
    if (program->writes_depth) ss_json_float(json, "writtenDepth", outputs[program->depth_row].f);
}

static void write_output(ss_json *json, bool srgb, const ss_picked_fragment *fragment) {
    float clamped[4], encoded[4];
    for (int channel = 0; channel < 4; channel++) {
        clamped[channel] = ss_saturate(fragment->output[channel]);
        encoded[channel] =
            srgb && channel < 3 ? (float)ss_linear_to_srgb(clamped[channel]) : clamped[channel];
    }
    ss_json_open(json, "output", '{');
    ss_json_floats(json, "raw", fragment->output, 4);
    ss_json_floats(json, "clamped", clamped, 4);
    ss_json_floats(json, "encoded", encoded, 4);
    ss_write_bytes(json, "bytes", fragment->bytes);
    ss_json_close(json, '}');
}

static void write_uniforms(ss_json *json, const ss_reflection *reflection, const ss_word *words) {
    static const char letters[] = {
        [SS_SCALAR_FLOAT] = 'f', [SS_SCALAR_INT] = 'i', [SS_SCALAR_UINT] = 'u', [SS_SCALAR_BOOL] = 'b'};
    ss_json_open(json, "uniforms", '{');
    for (uint32_t i = 0; i < reflection->uniform_count; i++) {
        const ss_uniform *uniform = &reflection->uniforms[i];
        ss_json_open(json, uniform->name, '{');
        ss_json_string(json, "type", uniform->type);
        ss_write_words(json, "values", letters[uniform->scalar], words + uniform->offset,
                       uniform->rows * uniform->columns * uniform->length);
        ss_json_close(json, '}');
    }
    ss_json_close(json, '}');
}

void ss_write_fragment(ss_json *json, const char *key, const ss_inspector *inspector,
                       const ss_picked_fragment *fragment) {
    const ss_draw *draw = fragment->source.draw;
    ss_json_open(json, key, '{');
    ss_write_origin(json, &fragment->source);
    ss_json_open(json, "vertices", '[');
    for (int k = 0; k < (int)ss_draw_corners(draw); k++) write_vertex(json, inspector, fragment, k);
    ss_json_close(json, ']');
    ss_json_floats(json, "barycentrics", fragment->barycentrics, 3);
    ss_json_float(json, "depth", fragment->depth);
    if (inspector->composition) write_surface(json, &inspector->composition->objects[draw->coat], fragment);
    write_uniforms(json, ss_glsl_reflect(draw->executable->source), draw->uniforms);
    write_inputs(json, draw->executable->program, fragment);
    if (inspector->picture->samples > 1) write_centroid_inputs(json, draw->executable->program);
    ss_write_fragment_steps(json, inspector, fragment);
    write_outputs(json, draw->executable, fragment->outputs);
    write_output(json, inspector->format == SS_SRGB8_ALPHA8, fragment);
    ss_json_close(json, '}');
}

static void write_samples(ss_json *json, const ss_inspector *inspector, const ss_pick *pick) {
    ss_json_open(json, "samples", '[');
    for (uint32_t sample = 0; sample < inspector->picture->samples; sample++) {
        uint32_t owner = 0;
        while (owner < pick->fragment_count && !(pick->fragments[owner].sample_mask >> sample & 1)) owner++;

        ss_json_open(json, NULL, '{');
        ss_json_floats(json, "position", pick->sample_positions[sample], 2);
        if (owner < pick->fragment_count)
            ss_json_number(json, "fragment", owner);
        else
            ss_json_null(json, "fragment");
        if (inspector->frame.premultiplied)
            ss_write_bytes(json, "color", pick->divided[sample]);
        else
            ss_write_as_shown(json, inspector->format, &pick->samples[sample]);
        ss_json_close(json, '}');
    }
    ss_json_close(json, ']');
}

/* How strong a fragment's claim to come first is. */
static int rank(const ss_picked_fragment *fragment) {
    return __builtin_popcount(fragment->sample_mask) + (fragment->is_wanted ? 5 : 0);
}

static void swap(ss_picked_fragment *a, ss_picked_fragment *b) {
    ss_picked_fragment kept = *a;
    *a = *b;
    *b = kept;
}

static uint32_t lowest_bit(uint32_t mask) { return mask & -mask; }

/* They go by their first samples, so that a tie does not hang on the order of drawing. */
static void put_strongest_first(ss_picked_fragment *first, const ss_picked_fragment *end) {
    for (ss_picked_fragment *each = first; each < end; each++)
        for (ss_picked_fragment *later = each + 1; later < end; later++)
            if (lowest_bit(later->sample_mask) < lowest_bit(each->sample_mask)) swap(each, later);
    for (ss_picked_fragment *other = first + 1; other < end; other++)
        if (rank(other) > rank(first)) swap(first, other);
}

void ss_inspector_explain(const ss_inspector *inspector, uint32_t x, uint32_t y, const ss_fragment_id *wanted,
                          ss_json *json) {
    ss_pick *pick = ss_take_pick(inspector, x, y, wanted, NULL);
    ss_picked_fragment *first = pick->fragments, *end = first + pick->fragment_count;
    put_strongest_first(first, end);
    if (first == end || (wanted && !first->is_wanted)) {
        ss_json_null(json, NULL);
        return;
    }

    ss_json_open(json, NULL, '{');
    ss_write_history(json, "history", inspector, pick);
    write_samples(json, inspector, pick);
    ss_json_open(json, "fragments", '[');
    ss_inspector others = *inspector;
    if (others.steps == SS_STEPS_PACKED) others.steps = SS_STEPS_NONE;
    for (const ss_picked_fragment *each = first; each < end; each++)
        ss_write_fragment(json, NULL, each == first ? inspector : &others, each);
    ss_json_close(json, ']');

    const ss_composition *composition = inspector->composition;
    ss_matrix view, projection;
    ss_eye_matrices(composition, &composition->objects[first->source.draw->coat], inspector->eye, &view,
                    &projection);
    ss_matrix view_projection = ss_multiply(projection, view);
    ss_json_floats(json, "viewProjection", (const float *)&view_projection, 16);
    ss_json_close(json, '}');
}
