/* Prints what TypeScript must know of the module, as JSON: constants, where the members of structs lie, and
 * the scene's keys. The build runs it, and writes web/lib/layout.ts. */
#include "inspect/replay/replay.h"
#include "mesh/materials.h"
#include "mesh/parts.h"
#include "scene/settings.h"
#include "wasm/layout/table.h"

// clang-format off
static void write_constants(ss_json *json) {
    TABLE("Limit", {"imageSide", SS_MAX_IMAGE_SIDE}, {"threads", SS_MAX_THREADS}, {"objects", SS_MAX_OBJECTS},
          {"targets", SS_MAX_TARGETS}, {"outputs", SS_MAX_OUTPUTS}, {"pictureSide", SS_MAX_PICTURE_SIDE},
          {"pictureBytes", SS_MAX_PICTURE_BYTES});
    TABLE("PixelType", {"u8", SS_PIXELS_U8}, {"f32", SS_PIXELS_F32}, {"i32", SS_PIXELS_I32}, {"u32", SS_PIXELS_U32});
    TABLE("FilterNumber", {"nearest", SS_FILTER_NEAREST}, {"linear", SS_FILTER_LINEAR},
          {"trilinear", SS_FILTER_TRILINEAR});
    TABLE("WrapNumber", {"repeat", SS_WRAP_REPEAT}, {"clamp", SS_WRAP_CLAMP}, {"mirror", SS_WRAP_MIRROR});
    TABLE("MipMode", {"none", SS_MIPS_NONE}, {"nearest", SS_MIPS_NEAREST}, {"linear", SS_MIPS_LINEAR});
    TABLE("MapKind", {"baseColor", SS_MAP_BASE_COLOR}, {"metallicRoughness", SS_MAP_METALLIC_ROUGHNESS},
          {"normal", SS_MAP_NORMAL}, {"occlusion", SS_MAP_OCCLUSION}, {"emissive", SS_MAP_EMISSIVE});
    TABLE("AlphaMode", {"opaque", SS_ALPHA_MODE_OPAQUE}, {"mask", SS_ALPHA_MODE_MASK}, {"blend", SS_ALPHA_MODE_BLEND});
    TABLE("TargetFormat", {"rgba8", SS_TARGET_RGBA8}, {"srgb8", SS_TARGET_SRGB8}, {"float", SS_TARGET_FLOAT},
          {"int", SS_TARGET_INT}, {"uint", SS_TARGET_UINT});
    TABLE("Status", {"memory", SS_ERROR_MEMORY}, {"scene", SS_ERROR_SCENE}, {"shader", SS_ERROR_SHADER},
          {"shaderUnsupported", SS_ERROR_SHADER_UNSUPPORTED}, {"shaderLimit", SS_ERROR_SHADER_LIMIT},
          {"model", SS_ERROR_MODEL}, {"modelLimit", SS_ERROR_MODEL_LIMIT}, {"texture", SS_ERROR_TEXTURE},
          {"textureLimit", SS_ERROR_TEXTURE_LIMIT}, {"stopped", SS_ERROR_STOPPED});
    TABLE("PartKind", {"vertex", SS_PART_VERTEX}, {"fragment", SS_PART_FRAGMENT}, {"shaderlab", SS_PART_SHADERLAB},
          {"dialect", SS_PART_DIALECT}, {"include", SS_PART_INCLUDE}, {"library", SS_PART_LIBRARY},
          {"binding", SS_PART_BINDING}, {"common", SS_PART_COMMON}, {"buffer", SS_PART_BUFFER},
          {"channel", SS_PART_CHANNEL});
    TABLE("StepForm", {"listed", SS_STEPS_LISTED}, {"packed", SS_STEPS_PACKED}, {"none", SS_STEPS_NONE});
    TABLE("Spot", {"object", SS_SPOT_OBJECT}, {"pass", SS_SPOT_PASS}, {"weights", SS_SPOT_WEIGHTS}, {"size", SS_SPOT_SIZE});
    TABLE("Outcome", {"positions", SS_OUTCOME_POSITIONS}, {"size", SS_OUTCOME_SIZE});
    TABLE("PatchOp", {"set", SS_PATCH_SET}, {"normalize", SS_PATCH_NORMALIZE}, {"add", SS_PATCH_ADD},
          {"subtract", SS_PATCH_SUBTRACT}, {"multiply", SS_PATCH_MULTIPLY}, {"divide", SS_PATCH_DIVIDE},
          {"min", SS_PATCH_MIN}, {"max", SS_PATCH_MAX}, {"power", SS_PATCH_POWER});
    TABLE("TermKind", {"number", SS_TERM_NUMBER}, {"axis", SS_TERM_AXIS}, {"site", SS_TERM_SITE}, {"fragment", SS_TERM_FRAGMENT},
          {"vertex", SS_TERM_VERTEX}, {"swizzle", SS_TERM_SWIZZLE});
    TABLE("StageNumber", {"vertex", SS_STAGE_VERTEX}, {"fragment", SS_STAGE_FRAGMENT});
    TABLE("PixelFlag", {"covered", SS_PIXEL_COVERED}, {"edge", SS_PIXEL_EDGE}, {"nan", SS_PIXEL_NAN},
          {"negative", SS_PIXEL_NEGATIVE}, {"clipped", SS_PIXEL_CLIPPED});
    TABLE("OverlayBit", {"nan", SS_OVERLAY_NAN}, {"negative", SS_OVERLAY_NEGATIVE},
          {"clipped", SS_OVERLAY_CLIPPED}, {"wireframe", SS_OVERLAY_WIREFRAME},
          {"normals", SS_OVERLAY_NORMALS});
    TABLE("BlankCause", {"nan", SS_BLANK_NAN}, {"transparent", SS_BLANK_TRANSPARENT},
          {"discarded", SS_BLANK_DISCARDED}, {"back-faces", SS_BLANK_BACK_FACES}, {"inside", SS_BLANK_INSIDE},
          {"edge-on", SS_BLANK_EDGE_ON}, {"too-small", SS_BLANK_TOO_SMALL},
          {"out-of-view", SS_BLANK_OUT_OF_VIEW}, {"no-position", SS_BLANK_NO_POSITION}, {"blended", SS_BLANK_BLENDED}, {"front-faces", SS_BLANK_FRONT_FACES}, {"depth-test", SS_BLANK_DEPTH_TEST}, {"stencil-test", SS_BLANK_STENCIL_TEST}, {"color-mask", SS_BLANK_COLOR_MASK}, {"targets-only", SS_BLANK_TARGETS_ONLY});
}

static void write_structs(ss_json *json) {
    TABLE("ErrorLayout", SIZE(ss_error), AT(ss_error, status), AT(ss_error, stage), AT(ss_error, line),
          AT(ss_error, column), AT(ss_error, message), AT(ss_error, file), AT(ss_error, object));
    TABLE("ShaderPartLayout", SIZE(ss_shader_part), AT(ss_shader_part, kind), AT(ss_shader_part, name),
          AT(ss_shader_part, text), {"length", offsetof(ss_shader_part, size)});
    TABLE("ReplayJobLayout", SIZE(ss_replay_job), AT(ss_replay_job, pass), AT(ss_replay_job, site_count),
          AT(ss_replay_job, rows), AT(ss_replay_job, row_count), AT(ss_replay_job, row_size), AT(ss_replay_job, trials),
          AT(ss_replay_job, trial_count), AT(ss_replay_job, results), AT(ss_replay_job, width));
    TABLE("ModelInfoLayout", SIZE(ss_model_info), AT(ss_model_info, area), AT(ss_model_info, volume),
          AT(ss_model_info, min), AT(ss_model_info, max), AT(ss_model_info, triangles),
          AT(ss_model_info, vertices));
    TABLE("PartLayout", SIZE(ss_part), AT(ss_part, name), AT(ss_part, topology), AT(ss_part, double_sided),
          AT(ss_part, vertex_count), AT(ss_part, positions), AT(ss_part, normals), AT(ss_part, tangents),
          AT(ss_part, texcoords), AT(ss_part, texcoords1), AT(ss_part, material),
          AT(ss_part, colors), AT(ss_part, color_size), AT(ss_part, index_count), AT(ss_part, indices),
          AT(ss_part, matrix_count), AT(ss_part, matrices), AT(ss_part, joints_per_vertex),
          AT(ss_part, tints), AT(ss_part, joints), AT(ss_part, weights));
    TABLE("MaterialLayout", SIZE(ss_material), AT(ss_material, base_color), AT(ss_material, emissive),
          AT(ss_material, is_srgb), AT(ss_material, metallic), AT(ss_material, roughness),
          AT(ss_material, emissive_strength), AT(ss_material, normal_scale), AT(ss_material, occlusion_strength),
          AT(ss_material, alpha_cutoff), AT(ss_material, alpha_mode), AT(ss_material, unlit), AT(ss_material, maps));
    TABLE("MapLayout", SIZE(ss_map), AT(ss_map, picture), AT(ss_map, texcoord), AT(ss_map, offset),
          AT(ss_map, rotation), AT(ss_map, scale), AT(ss_map, linear_magnify), AT(ss_map, linear_minify),
          AT(ss_map, mips), AT(ss_map, wraps));
}
// clang-format on

static void write_key(ss_json *json, const ss_key *key) {
    ss_json_open(json, key->name, '{');
    ss_json_number(json, "index", (double)(key - ss_keys));
    ss_json_floats(json, "defaults", key->defaults, key->count);
    if (ss_is_object_key(key)) ss_json_bool(json, "ofObject", true);
    if (key->wanted) {
        ss_json_string(json, "wanted", key->wanted);
        if (key->lowest != key->highest)
            ss_json_floats(json, "range", (float[]){key->lowest, key->highest}, 2);
        if (key->is_whole) ss_json_bool(json, "isWhole", true);
        if (key->excludes_ends) ss_json_bool(json, "excludesEnds", true);
        if (key->spreads) ss_json_bool(json, "spreads", true);
    } else {
        ss_json_open(json, "choices", '[');
        for (const ss_choice *choice = key->choices; choice->json; choice++) {
            ss_json_open(json, NULL, '[');
            ss_json_verbatim(json, NULL, choice->json);
            ss_json_number(json, NULL, choice->value);
            ss_json_close(json, ']');
        }
        ss_json_close(json, ']');
    }
    ss_json_close(json, '}');
}

int main(void) {
    ss_json json = {0};
    ss_json_open(&json, NULL, '{');
    write_constants(&json);
    write_structs(&json);
    ss_json_open(&json, "SceneKeys", '{');
    for (const ss_key *key = ss_keys; key->name; key++) write_key(&json, key);
    ss_json_close(&json, '}');
    ss_json_close(&json, '}');
    return print_tables(&json);
}
