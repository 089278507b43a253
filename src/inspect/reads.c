/* A texture read, as the sampler explains it: the `TextureRead` of web/lib/read-types.ts. */
#include "inspect/parts.h"

static void write_size(ss_json *json, const ss_level *level) {
    ss_write_words(json, "size", 'u',
                   (ss_word[]){{.u = level->width}, {.u = level->height}, {.u = level->depth}}, 3);
}

static void write_level(ss_json *json, const ss_texture *texture, const ss_level_report *level,
                        uint32_t axes) {
    int stored = ss_format_letter(texture->format), value = ss_holds_integers(texture->format) ? stored : 'f';
    ss_json_open(json, NULL, '{');
    ss_json_number(json, "level", level->level);
    write_size(json, &texture->levels[level->level]);
    ss_json_float(json, "weight", level->weight);
    ss_json_floats(json, "position", level->position, axes);
    ss_json_open(json, "texels", '[');
    for (const ss_texel_report *it = level->texels; it < level->texels + level->texel_count; it++) {
        ss_json_open(json, NULL, '{');
        ss_write_words(json, "place", 'u', (ss_word[]){{.u = it->x}, {.u = it->y}, {.u = it->z}}, 3);
        ss_write_words(json, "stored", stored, it->stored, 4);
        ss_write_words(json, "value", value, it->value, 4);
        ss_json_float(json, "weight", it->weight);
        ss_json_close(json, '}');
    }
    ss_json_close(json, ']');
    ss_json_close(json, '}');
}

static void write_place(ss_json *json, const ss_traced_read *read, uint32_t lane,
                        const ss_read_report *report, uint32_t axes) {
    static const char *const WRAPS[] = {
        [SS_WRAP_REPEAT] = "repeat", [SS_WRAP_CLAMP] = "clamp", [SS_WRAP_MIRROR] = "mirror"};
    ss_word given[3], offset[3];
    for (int i = 0; i < 3; i++) {
        given[i] = read->arguments[i][lane];
        offset[i].i = (int32_t)read->lookup->offset[i];
    }
    ss_write_words(json, "given", read->lookup->mode == SS_LOOKUP_FETCH ? 'i' : 'f', given,
                   ss_coordinate_count(read->lookup->kind));
    ss_json_floats(json, "coordinates", report->coordinates, axes);
    ss_write_words(json, "offset", 'i', offset, axes);
    ss_json_open(json, "wraps", '[');
    for (uint32_t i = 0; i < axes; i++) ss_json_string(json, NULL, WRAPS[read->binding->sampler.wraps[i]]);
    ss_json_close(json, ']');
    ss_json_number(json, "layer", report->layer);
}

static void write_choice_of_level(ss_json *json, const ss_traced_read *read, const ss_read_report *report,
                                  uint32_t axes) {
    static const char *const MODES[] = {[SS_LOOKUP_IMPLICIT] = "implicit",
                                        [SS_LOOKUP_LOD] = "lod",
                                        [SS_LOOKUP_GRADIENT] = "gradient",
                                        [SS_LOOKUP_FETCH] = "fetch"};
    static const char *const MIPMAPS[] = {
        [SS_MIPS_NONE] = "none", [SS_MIPS_NEAREST] = "nearest", [SS_MIPS_LINEAR] = "linear"};
    ss_json_string(json, "mode", MODES[read->lookup->mode]);
    float lambda = report->lambda;
    if (read->lookup->mode == SS_LOOKUP_IMPLICIT || read->lookup->mode == SS_LOOKUP_GRADIENT) {
        /* The sampler's logarithm of 0 is only a very low number, which magnifies as well. */
        if (report->rho == 0 && report->magnified) lambda = -INFINITY;
        ss_json_open(json, "footprint", '{');
        ss_json_floats(json, "dx", report->dx, axes);
        ss_json_floats(json, "dy", report->dy, axes);
        ss_json_float(json, "rho", report->rho);
        ss_json_close(json, '}');
    }
    if (report->anisotropy > 1) {
        ss_json_open(json, "anisotropy", '{');
        ss_json_float(json, "ratio", report->anisotropy);
        ss_json_number(json, "reads", report->read_count);
        ss_json_close(json, '}');
    }
    ss_json_float(json, "bias", report->bias);
    ss_json_float(json, "lambda", lambda);
    ss_json_string(json, "mipmaps", MIPMAPS[read->binding->sampler.mips]);
    ss_json_float(json, "level", report->level);
    ss_json_string(json, "filter", report->linear ? "linear" : "nearest");
}

void ss_write_read(ss_json *json, const ss_traced_read *read, uint32_t lane, const char *sampler) {
    static const char *const KINDS[] = {[SS_TEXTURE_2D] = "2d",
                                        [SS_TEXTURE_CUBE] = "cube",
                                        [SS_TEXTURE_3D] = "3d",
                                        [SS_TEXTURE_ARRAY] = "array"};
    const ss_texture *texture = read->binding->texture;
    uint32_t axes = texture->kind == SS_TEXTURE_3D ? 3 : 2;
    ss_read_report report;
    ss_explain_sample(read->binding, read->lookup, read->arguments, lane, &report);

    ss_json_open(json, NULL, '{');
    ss_json_string(json, "sampler", sampler);
    ss_json_string(json, "kind", KINDS[texture->kind]);
    ss_write_format(json, texture->format);
    write_size(json, texture->levels);
    ss_json_number(json, "levelCount", texture->level_count);
    write_place(json, read, lane, &report, axes);
    if (read->lookup->compares) {
        ss_json_open(json, "comparison", '{');
        ss_json_float(json, "reference", report.reference);
        ss_write_test(json, read->binding->sampler.comparison);
        ss_json_close(json, '}');
    }
    write_choice_of_level(json, read, &report, axes);
    ss_json_open(json, "levels", '[');
    for (uint32_t i = 0; i < report.level_count; i++) write_level(json, texture, &report.levels[i], axes);
    ss_json_close(json, ']');
    ss_write_words(json, "result",
                   ss_holds_integers(texture->format) ? ss_format_letter(texture->format) : 'f',
                   report.result, 4);
    ss_json_close(json, '}');
}
