/* Plain ear clipping is quadratic, since each ear is tested against every corner. Here the smallest ear is
 * always taken first, and is tested only against the corners near it, which a k-d tree finds. */
#include "mesh/ears.h"

enum { LEAF_SIZE = 8 };

typedef struct ss_ear_node {
    int32_t min[2], max[2];
    uint32_t first, count; /* in a leaf, its range of `blockers`. The count falls as they are clipped */
    uint32_t parent, children[2];
} node;

/* How good an ear is hoped to be. One that fails its test goes back in the queue a grade lower, and the
 * last two are reached only when the outline crosses itself. */
typedef enum grade { EMPTY, CLEAR, TOUCHED, BLOCKED, INSIDE_OUT } grade;

typedef struct ss_ear {
    int64_t size; /* the square of the cut's length */
    uint32_t corner, version;
    grade grade;
} ear;

/* Positive if a, b, c turn left. */
static int64_t turn(const int32_t *a, const int32_t *b, const int32_t *c) {
    return (int64_t)(b[0] - a[0]) * (c[1] - a[1]) - (int64_t)(b[1] - a[1]) * (c[0] - a[0]);
}

/* (b - a) · (c - a) */
static int64_t dot(const int32_t *a, const int32_t *b, const int32_t *c) {
    return (int64_t)(b[0] - a[0]) * (c[0] - a[0]) + (int64_t)(b[1] - a[1]) * (c[1] - a[1]);
}

static bool same_place(const int32_t *a, const int32_t *b) { return a[0] == b[0] && a[1] == b[1]; }

/* ---- The tree of the corners that are left ---- */

/* Halves the box's longer side, so the depth is at most twice the bits of a coordinate. */
static uint32_t build_tree(ss_clipper *clipper, uint32_t first, uint32_t count, uint32_t parent) {
    ss_ear_corner *corners = clipper->corners.items;
    uint32_t *members = &clipper->blockers.items[first], index = clipper->nodes.count;
    node box = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}, first, count, parent, {SS_NONE, SS_NONE}};
    for (uint32_t i = 0; i < count; i++) {
        corners[members[i]].leaf = index;
        corners[members[i]].slot = first + i;
        for (int axis = 0; axis < 2; axis++) {
            int32_t at = corners[members[i]].at[axis];
            if (at < box.min[axis]) box.min[axis] = at;
            if (at > box.max[axis]) box.max[axis] = at;
        }
    }
    SS_APPEND(clipper->pool, clipper->nodes, box);
    if (count <= LEAF_SIZE || same_place(box.min, box.max)) return index;

    int axis = box.max[1] - box.min[1] > box.max[0] - box.min[0];
    int32_t middle = box.min[axis] + (box.max[axis] - box.min[axis]) / 2;
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t member = members[i];
        if (corners[member].at[axis] > middle) continue;
        members[i] = members[low];
        members[low++] = member;
    }
    box.children[0] = build_tree(clipper, first, low, index);
    box.children[1] = build_tree(clipper, first + low, count - low, index);
    clipper->nodes.items[index] = box;
    return index;
}

static void stop_blocking(ss_clipper *clipper, ss_ear_corner *corner) {
    node *nodes = clipper->nodes.items;
    for (uint32_t i = corner->leaf; i != SS_NONE; i = nodes[i].parent) nodes[i].count--;
    uint32_t last = clipper->blockers.items[nodes[corner->leaf].first + nodes[corner->leaf].count];
    clipper->blockers.items[corner->slot] = last;
    clipper->corners.items[last].slot = corner->slot;
}

/* A triangle, and the least `turn` from each of its edges that counts as inside: 0 takes the edges in. */
typedef struct probe {
    const int32_t *corners[3];
    int32_t min[2], max[2];
    int64_t margin;
} probe;

/* For a box that is a single point, this is exact. */
static bool may_overlap(const probe *triangle, const int32_t *min, const int32_t *max) {
    for (int axis = 0; axis < 2; axis++)
        if (min[axis] > triangle->max[axis] || max[axis] < triangle->min[axis]) return false;
    for (int i = 0; i < 3; i++) {
        const int32_t *from = triangle->corners[i], *to = triangle->corners[(i + 1) % 3];
        int32_t leftmost[2] = {to[1] > from[1] ? min[0] : max[0], to[0] > from[0] ? max[1] : min[1]};
        if (turn(from, to, leftmost) < triangle->margin) return false;
    }
    return true;
}

static bool blocks(const ss_clipper *clipper, const probe *triangle, const ss_ear_corner *corner) {
    const int32_t *before = triangle->corners[0], *tip = triangle->corners[1], *after = triangle->corners[2];
    if (same_place(corner->at, before) || same_place(corner->at, after)) return false;
    if (!same_place(corner->at, tip)) return may_overlap(triangle, corner->at, corner->at);
    /* The outline passes through the tip a second time, which matters if it leaves through the triangle. */
    const int32_t *onward = clipper->corners.items[corner->next].at;
    return turn(before, tip, onward) > 0 && turn(tip, after, onward) > 0;
}

static bool holds_blocker(const ss_clipper *clipper, const probe *triangle, uint32_t index) {
    const node *box = &clipper->nodes.items[index];
    if (box->count == 0 || !may_overlap(triangle, box->min, box->max)) return false;
    if (box->children[0] != SS_NONE)
        return holds_blocker(clipper, triangle, box->children[0]) ||
               holds_blocker(clipper, triangle, box->children[1]);
    /* A larger leaf is many corners in one place, and a few of them tell as much as all. */
    for (uint32_t i = 0; i < box->count && i < LEAF_SIZE; i++)
        if (blocks(clipper, triangle, &clipper->corners.items[clipper->blockers.items[box->first + i]]))
            return true;
    return false;
}

static bool makes_its_grade(const ss_clipper *clipper, ear candidate) {
    if (candidate.grade != CLEAR && candidate.grade != TOUCHED) return true;
    const ss_ear_corner *corners = clipper->corners.items, *tip = &corners[candidate.corner];
    probe triangle = {.corners = {corners[tip->previous].at, tip->at, corners[tip->next].at},
                      .min = {tip->at[0], tip->at[1]},
                      .max = {tip->at[0], tip->at[1]},
                      .margin = candidate.grade == TOUCHED};
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 2; axis++) {
            if (triangle.corners[i][axis] < triangle.min[axis])
                triangle.min[axis] = triangle.corners[i][axis];
            if (triangle.corners[i][axis] > triangle.max[axis])
                triangle.max[axis] = triangle.corners[i][axis];
        }
    }
    return !holds_blocker(clipper, &triangle, 0);
}

/* ---- The queue: a binary heap ---- */

static bool comes_before(const ear *a, const ear *b) {
    return a->grade != b->grade ? a->grade < b->grade : a->size < b->size;
}

static void enqueue(ss_clipper *clipper, ear candidate) {
    SS_APPEND(clipper->pool, clipper->queue, candidate);
    ear *heap = clipper->queue.items;
    uint32_t i = clipper->queue.count - 1;
    for (; i > 0 && comes_before(&candidate, &heap[(i - 1) / 2]); i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = candidate;
}

static ear dequeue(ss_clipper *clipper) {
    ear *heap = clipper->queue.items;
    uint32_t count = --clipper->queue.count, i = 0;
    ear best = heap[0], last = heap[count];
    for (uint32_t child = 1; child < count; i = child, child = 2 * i + 1) {
        if (child + 1 < count && comes_before(&heap[child + 1], &heap[child])) child++;
        if (!comes_before(&heap[child], &last)) break;
        heap[i] = heap[child];
    }
    heap[i] = last;
    return best;
}

/* ---- Clipping ---- */

/* Queues the corner with the triangle that it has now. */
static void offer(ss_clipper *clipper, uint32_t index) {
    ss_ear_corner *corners = clipper->corners.items, *tip = &corners[index];
    const int32_t *before = corners[tip->previous].at, *after = corners[tip->next].at;
    int64_t area = turn(before, tip->at, after);
    /* A repeated point, or a spike with no width, can go at once. A corner on a straight edge waits. */
    bool is_empty = area == 0 && dot(tip->at, before, after) >= 0;
    grade hope = is_empty ? EMPTY : area > 0 ? CLEAR : INSIDE_OUT;
    enqueue(clipper, (ear){dot(before, after, after), index, ++tip->version, hope});
}

static void start(ss_clipper *clipper) {
    ss_ear_corner *corners = clipper->corners.items;
    uint32_t count = clipper->corners.count;
    clipper->nodes.count = clipper->queue.count = 0;
    SS_RESERVE(clipper->pool, clipper->blockers, count);
    for (uint32_t i = 0; i < count; i++) {
        corners[i].previous = (i + count - 1) % count;
        corners[i].next = (i + 1) % count;
        corners[i].version = 0;
        clipper->blockers.items[i] = i;
        offer(clipper, i);
    }
    build_tree(clipper, 0, count, SS_NONE);
}

void ss_clip_ears(ss_clipper *clipper, uint32_t *triangles) {
    start(clipper);
    ss_ear_corner *corners = clipper->corners.items;
    for (uint32_t left = clipper->corners.count; left > 2;) {
        ear candidate = dequeue(clipper);
        ss_ear_corner *tip = &corners[candidate.corner];
        if (candidate.version != tip->version) continue;
        if (!makes_its_grade(clipper, candidate)) {
            candidate.grade++;
            enqueue(clipper, candidate);
            continue;
        }
        *triangles++ = tip->previous;
        *triangles++ = candidate.corner;
        *triangles++ = tip->next;
        left--;
        stop_blocking(clipper, tip);
        corners[tip->previous].next = tip->next;
        corners[tip->next].previous = tip->previous;
        offer(clipper, tip->previous);
        offer(clipper, tip->next);
    }
}

void ss_clipper_release(ss_clipper *clipper) {
    ss_pool_free(clipper->pool, clipper->corners.items);
    ss_pool_free(clipper->pool, clipper->blockers.items);
    ss_pool_free(clipper->pool, clipper->nodes.items);
    ss_pool_free(clipper->pool, clipper->queue.items);
}
