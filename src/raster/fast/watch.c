/* For pictures that take long: tells a watcher how far they are, and lets one that it stopped be taken up
 * again.
 *
 * JavaScript cannot hear of a cancellation until the module returns. So web/lib stops a long picture now and
 * then, and draws it again with a memo. Everything is done anew but the shading, which is what takes the
 * time. A tile's batches always come in the same order, so the memo has a list of their outputs for each
 * tile or strip of each trip. A trip is known by its rank, or else by how many came before it. */
#include "raster/fast/pipeline.h"

#include <stdlib.h>

enum {
    WORK_A_REPORT = 10000000, /* instructions: a few milliseconds */
    WORDS_A_PIXEL = 8,
    SPARE_WORDS = 1 << 18,
    MOST_WORDS = 1 << 26, /* 256 MiB */
};

/* A list's entries are in `words`, each led by the place of the next, or 0. Word 0 leads to the trips. */
struct ss_memo {
    uint32_t capacity;     /* of `words` */
    uint32_t kept;         /* how many were used before this try */
    uint32_t rank;         /* the highest that a run of frames has gone on from */
    _Atomic uint32_t used; /* past the capacity if something did not fit */
    ss_bookmark bookmark;
    uint32_t words[];
};

enum { AT_KEY = 1, AT_SPLIT_COUNT, AT_LISTS }; /* in a trip's entry */

ss_memo *ss_memo_renew(ss_memo *old, uint32_t pixels) {
    uint32_t used = old ? ss_min(old->used, old->capacity) : 1;
    uint32_t wanted = used + SPARE_WORDS + WORDS_A_PIXEL * ss_min(pixels, MOST_WORDS / WORDS_A_PIXEL);
    uint32_t capacity = old && old->capacity / 2 > used ? old->capacity : ss_min(used + wanted, MOST_WORDS);
    bool is_new = !old;
    ss_memo *memo = realloc(old, sizeof *memo + capacity * sizeof *memo->words);
    if (!memo) {
        free(old);
        return NULL;
    }
    if (is_new) {
        memo->rank = memo->words[0] = 0;
        memo->bookmark = (ss_bookmark){0};
    }
    memo->capacity = capacity;
    memo->used = memo->kept = used;
    return memo;
}

ss_bookmark *ss_memo_bookmark(ss_memo *memo) { return &memo->bookmark; }

/* Adds an entry to the list that ends at `link`. NULL if there is no room. */
static uint32_t *append(ss_memo *memo, uint32_t *link, uint32_t size) {
    uint32_t place = atomic_fetch_add(&memo->used, size);
    if (place + size > memo->capacity) return NULL;
    memo->words[place] = 0;
    *link = place;
    return memo->words + place;
}

static uint32_t columns_of(const ss_trip *trip) { return (trip->target->width - 1) / SS_TILE_WIDTH + 1; }

void ss_watch_resumable_trip(ss_trip *trip) {
    ss_executor *executor = trip->executor;
    ss_memo *memo = executor->memo;
    uint32_t key = executor->rank ? executor->rank | 1u << 31 : ++executor->trips;
    trip->is_resumable = !memo || !executor->rank || executor->rank >= memo->rank;
    if (!memo || !trip->is_resumable) return;

    uint32_t *link = memo->words;
    while (*link &&
           (memo->words[*link + AT_KEY] != key || memo->words[*link + AT_SPLIT_COUNT] != trip->split_count))
        link = memo->words + *link;
    if (!*link) {
        uint32_t lists = columns_of(trip) * ((trip->target->height - 1) / SS_STRIP_HEIGHT + 1);
        uint32_t *entry = append(memo, link, AT_LISTS + lists);
        if (!entry) return;
        entry[AT_KEY] = key;
        entry[AT_SPLIT_COUNT] = trip->split_count;
        memset(entry + AT_LISTS, 0, lists * sizeof *entry);
    }
    trip->memo_lists = memo->words + *link + AT_LISTS;
}

void ss_watch_tile(ss_worker *worker) {
    const ss_trip *trip = worker->trip;
    worker->uncounted = worker->width * (worker->end_row - worker->first_row);
    if (trip->memo_lists)
        worker->memo_link =
            &trip->memo_lists[(worker->bottom + worker->first_row) / SS_STRIP_HEIGHT * columns_of(trip) +
                              worker->left / SS_TILE_WIDTH];
}

/* Whether the next try would get further than this one started. */
static bool has_gained(const ss_memo *memo) {
    return memo->used > memo->kept && (memo->used <= memo->capacity || memo->capacity < MOST_WORDS);
}

void ss_report_progress(ss_trip *trip) {
    ss_executor *executor = trip->executor;
    if (ss_trip_stopped(trip)) return;
    double fraction = trip->pixels_done / ((double)trip->target->width * trip->target->height);
    executor->can_resume = trip->is_resumable && (executor->memo ? has_gained(executor->memo) : fraction > 0);
    if (!executor->watch(executor->watcher, executor->share.start + executor->share.size * fraction))
        trip->is_called_off = true;
}

bool ss_executor_tell(ss_executor *executor, double fraction, ss_error *error) {
    return !executor->watch || executor->watch(executor->watcher, fraction) ||
           ss_fail(error, SS_ERROR_STOPPED, "The drawing was stopped.");
}

bool ss_executor_goes_on(ss_executor *executor, ss_error *error) {
    ss_memo *memo = executor->memo;
    executor->can_resume = !memo || executor->rank > memo->rank;
    if (memo && executor->can_resume) {
        memo->rank = executor->rank;
        memo->words[0] = 0;
        memo->used = memo->kept = 1;
    }
    return ss_executor_tell(executor, executor->share.start, error);
}

/* A tile may shade more lanes than it has pixels, or fewer. It counts for its pixels in the end. */
void ss_count_progress(ss_worker *worker, uint32_t lanes, uint64_t work) {
    uint32_t pixels = ss_min(lanes, worker->uncounted);
    worker->uncounted -= pixels;
    worker->trip->pixels_done += pixels;
    worker->work_done += work;
    worker->unreported += work;
    if (worker->thread != 0 || worker->unreported < WORK_A_REPORT) return;
    worker->unreported = 0;
    ss_report_progress(worker->trip);
}

bool ss_recall_batch(ss_worker *worker, uint32_t lanes) {
    if (!*worker->memo_link) return false;
    const ss_kernel *kernel = &worker->program->fragment;
    uint32_t *batch = worker->memo_link = worker->trip->executor->memo->words + *worker->memo_link;
    for (size_t row = 0; row < kernel->output_count; row++)
        memcpy(&worker->rows[kernel->input_count + row], batch + 1 + row * lanes, lanes * sizeof *batch);
    ss_count_progress(worker, lanes, 0);
    return true;
}

void ss_remember_batch(ss_worker *worker, uint32_t lanes) {
    const ss_kernel *kernel = &worker->program->fragment;
    uint32_t *batch = worker->memo_link =
        append(worker->trip->executor->memo, worker->memo_link, 1 + kernel->output_count * lanes);
    if (!batch) return;
    for (size_t row = 0; row < kernel->output_count; row++)
        memcpy(batch + 1 + row * lanes, &worker->rows[kernel->input_count + row], lanes * sizeof *batch);
}
