/* The numbers that a vertex carries. Meshes store them and vertex shaders read them. */
#pragma once

typedef enum ss_channel {
    SS_CHANNEL_POSITION = 0, /* x, y, z */
    SS_CHANNEL_NORMAL = 3,   /* x, y, z */
    SS_CHANNEL_TEXCOORD = 6, /* u, v; (0, 0) where a mesh has none */
    SS_CHANNEL_COLOR = 8,    /* r, g, b, a; white where a mesh has none */
    SS_CHANNEL_COUNT = 12,
} ss_channel;
