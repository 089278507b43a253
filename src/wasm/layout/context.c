/* As print.c, for web/webgl/layout.ts. */
#include "context/framebuffers/framebuffers.h"
#include "context/image.h"
#include "context/pixels/encoding.h"
#include "context/programs/limits.h"
#include "glsl/tree/limits.h"
#include "wasm/layout/table.h"

// clang-format off
static void write_constants(ss_json *json) {
    TABLE("ContextLimit", {"levels", SS_MAX_LEVELS}, {"slots", SS_MAX_SLOTS}, {"streams", SS_MAX_STREAMS},
          {"pointSize", SS_MAX_POINT_SIZE}, {"levelBytes", SS_MAX_LEVEL_BYTES}, {"side", SS_MAX_IMAGE_SIDE},
          {"anisotropy", SS_MAX_ANISOTROPY}, {"subpixelBits", SS_COARSE_BITS});
    TABLE("ShaderLimit", {"sourceBytes", SS_MAX_SOURCE_BYTES}, {"nameLength", SS_MAX_TOKEN_LENGTH},
          {"uniformVectors", SS_CONTEXT_UNIFORM_VECTORS}, {"varyingVectors", SS_CONTEXT_VARYING_VECTORS},
          {"samplers", SS_MAX_SLOTS}, {"blocks", SS_MAX_STAGE_BLOCKS}, {"blockBytes", SS_CONTEXT_BLOCK_BYTES},
          {"minTexelOffset", SS_MIN_TEXEL_OFFSET}, {"maxTexelOffset", SS_MAX_TEXEL_OFFSET},
          {"captured", SS_MAX_VARYINGS}, {"capturedApart", SS_MAX_SEPARATE_CAPTURE});
    TABLE("TexelFormat", {"rgba8", SS_RGBA8}, {"srgb8", SS_SRGB8_ALPHA8}, {"float", SS_RGBA32F}, {"int", SS_RGBA32I},
          {"uint", SS_RGBA32UI}, {"depth", SS_DEPTH32F});
    TABLE("Precision", {"full", SS_PRECISION_FULL}, {"half", SS_PRECISION_HALF}, {"r11g11b10", SS_PRECISION_11_11_10},
          {"rgb10a2", SS_PRECISION_10_10_10_2});
    TABLE("TextureKind", {"flat", SS_TEXTURE_2D}, {"cube", SS_TEXTURE_CUBE}, {"volume", SS_TEXTURE_3D},
          {"array", SS_TEXTURE_ARRAY});
    TABLE("NumberKinds", {"unorm", SS_NUMBER_UNORM}, {"snorm", SS_NUMBER_SNORM}, {"float", SS_NUMBER_FLOAT},
          {"int", SS_NUMBER_INT}, {"uint", SS_NUMBER_UINT}, {"shared", SS_NUMBER_SHARED});
    TABLE("EncodingWord", {"sizeBits", SS_ENCODING_SIZE_BITS}, {"kindShift", SS_ENCODING_KIND_SHIFT},
          {"redHighest", SS_ENCODING_RED_HIGHEST}, {"luminance", SS_ENCODING_LUMINANCE}, {"srgb", SS_ENCODING_SRGB},
          {"depth", SS_ENCODING_DEPTH});
    TABLE("Plane", {"texels", SS_PLANE_TEXELS}, {"stencils", SS_PLANE_STENCILS});
    TABLE("Transfer", {"copy", SS_TRANSFER_COPY}, {"nearest", SS_TRANSFER_NEAREST}, {"linear", SS_TRANSFER_LINEAR},
          {"depths", SS_TRANSFER_DEPTHS}, {"stencils", SS_TRANSFER_STENCILS});
    TABLE("AttachmentNumber", {"depth", SS_ATTACHMENT_DEPTH}, {"stencil", SS_ATTACHMENT_STENCIL}, {"count", SS_ATTACHMENT_COUNT});
    TABLE("NumberType", {"f32", SS_F32}, {"i8", SS_I8}, {"u8", SS_U8}, {"i16", SS_I16}, {"u16", SS_U16}, {"i32", SS_I32},
          {"u32", SS_U32}, {"f16", SS_F16}, {"i2101010", SS_I2_10_10_10}, {"u2101010", SS_U2_10_10_10});
    TABLE("DrawResult", {"failed", SS_DRAW_FAILED}, {"recorded", SS_DRAW_RECORDED}, {"outOfRange", SS_DRAW_OUT_OF_RANGE},
          {"padded", SS_DRAW_PADDED});
}

/* But for the first, these go by the names of GL's enums. */
static void write_switches(ss_json *json) {
    TABLE("CullMode", {"none", SS_CULL_NONE}, {"back", SS_CULL_BACK}, {"front", SS_CULL_FRONT});
    TABLE("Comparison", {"NEVER", SS_NEVER}, {"LESS", SS_LESS}, {"EQUAL", SS_EQUAL}, {"LEQUAL", SS_LESS_EQUAL},
          {"GREATER", SS_GREATER}, {"NOTEQUAL", SS_NOT_EQUAL}, {"GEQUAL", SS_GREATER_EQUAL}, {"ALWAYS", SS_ALWAYS});
    TABLE("StencilOp", {"KEEP", SS_STENCIL_KEEP}, {"ZERO", SS_STENCIL_ZERO}, {"REPLACE", SS_STENCIL_REPLACE},
          {"INCR", SS_STENCIL_INCREMENT}, {"DECR", SS_STENCIL_DECREMENT}, {"INVERT", SS_STENCIL_INVERT},
          {"INCR_WRAP", SS_STENCIL_INCREMENT_WRAP}, {"DECR_WRAP", SS_STENCIL_DECREMENT_WRAP});
    TABLE("BlendOp", {"FUNC_ADD", SS_EQUATION_ADD}, {"FUNC_SUBTRACT", SS_EQUATION_SUBTRACT},
          {"FUNC_REVERSE_SUBTRACT", SS_EQUATION_REVERSE_SUBTRACT}, {"MIN", SS_EQUATION_MIN}, {"MAX", SS_EQUATION_MAX});
    TABLE("BlendFactor", {"ZERO", SS_FACTOR_ZERO}, {"ONE", SS_FACTOR_ONE},
          {"SRC_COLOR", SS_FACTOR_SOURCE_COLOR}, {"ONE_MINUS_SRC_COLOR", SS_FACTOR_ONE_MINUS_SOURCE_COLOR},
          {"DST_COLOR", SS_FACTOR_TARGET_COLOR}, {"ONE_MINUS_DST_COLOR", SS_FACTOR_ONE_MINUS_TARGET_COLOR},
          {"CONSTANT_COLOR", SS_FACTOR_CONSTANT_COLOR}, {"ONE_MINUS_CONSTANT_COLOR", SS_FACTOR_ONE_MINUS_CONSTANT_COLOR},
          {"SRC_ALPHA", SS_FACTOR_SOURCE_ALPHA}, {"ONE_MINUS_SRC_ALPHA", SS_FACTOR_ONE_MINUS_SOURCE_ALPHA},
          {"DST_ALPHA", SS_FACTOR_TARGET_ALPHA}, {"ONE_MINUS_DST_ALPHA", SS_FACTOR_ONE_MINUS_TARGET_ALPHA},
          {"CONSTANT_ALPHA", SS_FACTOR_CONSTANT_ALPHA}, {"ONE_MINUS_CONSTANT_ALPHA", SS_FACTOR_ONE_MINUS_CONSTANT_ALPHA},
          {"SRC_ALPHA_SATURATE", SS_FACTOR_SOURCE_ALPHA_SATURATE});
}
// clang-format on

int main(void) {
    ss_json json = {0};
    ss_json_open(&json, NULL, '{');
    write_constants(&json);
    write_switches(&json);
    ss_json_close(&json, '}');
    return print_tables(&json);
}
