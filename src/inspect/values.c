/* Numbers and names as JSON. */
#include "inspect/parts.h"

void ss_write_scalar(ss_json *json, int letter, ss_word word) {
    switch (letter) {
    case 'f': ss_json_float(json, NULL, word.f); break;
    case 'i': ss_json_number(json, NULL, word.i); break;
    case 'u': ss_json_number(json, NULL, word.u); break;
    default: ss_json_bool(json, NULL, word.u != 0);
    }
}

void ss_write_words(ss_json *json, const char *key, int letter, const ss_word *words, uint32_t count) {
    ss_json_open(json, key, '[');
    for (uint32_t i = 0; i < count; i++) ss_write_scalar(json, letter, words[i]);
    ss_json_close(json, ']');
}

void ss_write_bytes(ss_json *json, const char *key, const uint8_t bytes[4]) {
    ss_json_open(json, key, '[');
    for (int channel = 0; channel < 4; channel++) ss_json_number(json, NULL, bytes[channel]);
    ss_json_close(json, ']');
}

void ss_write_value(ss_json *json, const char *key, ss_trace_type type, const ss_word *words) {
    ss_json_open(json, key, '{');
    ss_json_string(json, "type", type.name ? type.name : "void");
    ss_json_open(json, "values", '[');
    for (size_t i = 0, size = ss_traced_size(type); i < size; i++)
        ss_write_scalar(json, type.scalars[i], words[i]);
    ss_json_close(json, ']');
    ss_json_close(json, '}');
}

void ss_write_choice(ss_json *json, const char *key, size_t offset, uint32_t value) {
    const ss_choice *choice = ss_key_at(offset)->choices;
    while (choice->value != value) choice++;
    ss_json_verbatim(json, key, choice->json);
}

void ss_write_format(ss_json *json, ss_texel_format format) {
    static const char *const NAMES[] = {
        [SS_RGBA8] = "rgba8", [SS_SRGB8_ALPHA8] = "srgb8", [SS_RGBA32F] = "float",
        [SS_RGBA32I] = "int", [SS_RGBA32UI] = "uint",      [SS_DEPTH32F] = "depth"};
    ss_json_string(json, "format", NAMES[format]);
}

void ss_write_origin(ss_json *json, const ss_provenance *source) {
    static const char *const KINDS[] = {[SS_PRIMITIVE_TRIANGLES] = "triangle",
                                        [SS_PRIMITIVE_LINES] = "line",
                                        [SS_PRIMITIVE_POINTS] = "point"};
    ss_json_number(json, "object", source->draw->tag);
    if (source->draw->pass >= 0) ss_json_number(json, "pass", source->draw->pass);
    if (source->draw->material) {
        ss_json_open(json, "material", '{');
        ss_json_number(json, "index", source->draw->material - 1);
        ss_json_close(json, '}');
    }
    ss_json_number(json, "instance", source->draw->first_instance + source->instance);
    ss_json_number(json, "primitive", source->primitive);
    ss_json_string(json, "kind", KINDS[source->draw->primitive]);
    ss_json_bool(json, "frontFacing", source->front_facing);
}
