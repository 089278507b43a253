/* Puts a survey's tiles together, into arrays of the whole picture with the top row first. */
#pragma once

#include "raster/survey.h"

typedef struct whole_survey {
    ss_survey survey; /* to hand to the rasterizer */
    const ss_draw **draws;
    int32_t *triangles;
    uint8_t *flags;
    float *values;
} whole_survey;

/* Of draws and triangles, and whatever else is in `with`. It starts as background. */
whole_survey *whole_survey_create(ss_arena *arena, ss_raster *raster, uint32_t pixels, uint32_t with);
