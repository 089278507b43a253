/** The bits of `Analysis.flags`: `ss_pixel_flag` of shadescope.h. */
export const PixelFlag = { covered: 1, edge: 2, nan: 4, negative: 8, clipped: 16 } as const;
