/* Vectors in double precision, which cglm lacks. A model may lie millions of units from its origin. */
#pragma once

#include <math.h>

typedef struct ss_point {
    double x, y, z;
} ss_point;

static inline ss_point ss_point_add(ss_point a, ss_point b) {
    return (ss_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline ss_point ss_point_sub(ss_point a, ss_point b) {
    return (ss_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline ss_point ss_point_scale(ss_point a, double s) { return (ss_point){a.x * s, a.y * s, a.z * s}; }

static inline double ss_point_dot(ss_point a, ss_point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline ss_point ss_point_cross(ss_point a, ss_point b) {
    return (ss_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double ss_point_length(ss_point a) { return sqrt(ss_point_dot(a, a)); }

/* Zero for a vector that has no direction: zero, infinite or NaN. */
static inline ss_point ss_point_unit(ss_point a) {
    double length = ss_point_length(a);
    return length > 0 && length < INFINITY ? ss_point_scale(a, 1 / length) : (ss_point){0, 0, 0};
}

/* Towards the side from which a, b, c run counter-clockwise. Its length is twice the triangle's area. */
static inline ss_point ss_triangle_normal(ss_point a, ss_point b, ss_point c) {
    return ss_point_cross(ss_point_sub(b, a), ss_point_sub(c, a));
}
