/* The bytes of versions, and their holds. */
#include "context/recorder.h"
#include "raster/depths.h"
#include "raster/resolve.h"
#include "texture/mipmaps.h"

static bool holds_depths(const ss_image_shape *shape, ss_plane plane) {
    return plane == SS_PLANE_TEXELS && shape->format == SS_DEPTH32F;
}

ss_form ss_version_form(const ss_version *version, ss_form form) {
    bool has_two = holds_depths(&version->shape, version->plane) ||
                   (version->plane == SS_PLANE_TEXELS && version->shape.samples > 1);
    return has_two || form == SS_FORM_LIGHT ? form : SS_FORM_SAMPLES;
}

ss_form ss_blitted_form(const ss_version *version) {
    return ss_version_form(version, version->shape.samples > 1 ? SS_FORM_TEXELS : SS_FORM_SAMPLES);
}

static uint32_t sample_size(const ss_image_shape *shape, ss_plane plane) {
    return plane == SS_PLANE_STENCILS ? 1 : ss_texel_size(shape->format);
}

size_t ss_layer_size(const ss_image_shape *shape, ss_plane plane, ss_form form) {
    size_t pixels = (size_t)shape->width * shape->height;
    if (form == SS_FORM_LIGHT) return pixels * 4 * sizeof(int16_t);
    return pixels * (form == SS_FORM_TEXELS ? 1 : shape->samples) * sample_size(shape, plane);
}

size_t ss_version_size(const ss_version *version, ss_form form) {
    return ss_layer_size(&version->shape, version->plane, form) * version->shape.depth;
}

/* ---- Holds ---- */

static uint64_t *tally_of(const ss_version *version) {
    return version->is_current ? &version->context->live_bytes : &version->context->kept_bytes;
}

ss_version *ss_version_create(ss_context *context, const ss_image_shape *shape, ss_plane plane) {
    ss_version *version = ss_context_alloc(context, sizeof *version);
    if (version) *version = (ss_version){.context = context, .shape = *shape, .plane = plane, .holds = 1};
    return version;
}

void ss_version_follow(ss_version *version, ss_version *source) {
    version->original = source->original ? source->original : source;
    version->original->holds++;
    version->original->pins++;
}

static void stop_following(ss_version *version) {
    if (version->original) version->original->pins--;
    ss_version_release(version->original);
    version->original = NULL;
}

void ss_version_release(ss_version *version) {
    if (!version || --version->holds) return;
    stop_following(version);
    ss_event *event = version->made_by;
    for (uint32_t i = 0; event && event->kind == SS_EVENT_PASS && i < SS_ATTACHMENT_COUNT; i++)
        if (event->pass.parts[i].after == version) event->pass.parts[i].after = NULL;
    ss_version_drop_bytes(version);
    free(version);
    ss_event_release(event);
}

static void set_current(ss_version *version, bool is_current) {
    size_t size = 0;
    for (ss_form form = SS_FORM_SAMPLES; form < SS_FORM_COUNT; form++)
        if (version->bytes[form]) size += ss_version_size(version, form);
    *tally_of(version) -= size;
    version->is_current = is_current;
    *tally_of(version) += size;
}

void ss_image_replace(ss_image *image, uint32_t level, ss_plane plane, ss_version *version) {
    ss_version *old = image->versions[level][plane];
    image->versions[level][plane] = version;
    if (version) set_current(version, true);
    if (old) set_current(old, false);
    ss_version_release(old);
}

/* ---- Bytes ---- */

void ss_version_give(ss_version *version, ss_form form, void *bytes) {
    if (!version || !bytes || version->bytes[form]) {
        free(bytes);
        return;
    }
    version->bytes[form] = bytes;
    *tally_of(version) += ss_version_size(version, form);
}

static void *detach(ss_version *version, ss_form form) {
    void *bytes = version->bytes[form];
    if (bytes) *tally_of(version) -= ss_version_size(version, form);
    version->bytes[form] = NULL;
    return bytes;
}

void ss_version_drop_bytes(ss_version *version) {
    for (ss_form form = SS_FORM_SAMPLES; form < SS_FORM_COUNT; form++) free(detach(version, form));
}

void *ss_version_take(ss_version *version, ss_form form) {
    void *bytes = detach(version, form);
    ss_version_drop_bytes(version);
    return bytes;
}

bool ss_version_can_return(const ss_version *version) {
    return !version->made_by || version->made_by->kind == SS_EVENT_PASS;
}

void ss_version_want(ss_version *version, ss_form form) {
    version->wanted |= 1 << ss_version_form(version, form);
    if (version->original) version->original->wanted |= 1 << ss_blitted_form(version->original);
}

bool ss_version_is_ready(const ss_version *version, ss_form form) {
    if (version->original) return ss_version_is_ready(version->original, ss_blitted_form(version->original));
    if (!version->made_by || version->bytes[SS_FORM_SAMPLES]) return true;
    /* Window depths stand for the samples only if they were written so. A pass's have lost bits. */
    return version->bytes[SS_FORM_TEXELS] &&
           (ss_version_form(version, form) == SS_FORM_TEXELS || version->made_by->kind == SS_EVENT_WRITE);
}

static void fill(const ss_version *version, ss_form form, uint8_t *bytes) {
    ss_clear_color value = version->value;
    if (holds_depths(&version->shape, version->plane) && form == SS_FORM_SAMPLES)
        ss_depths_from_window(&value.words->f, 1, &value.words->f);
    size_t size = ss_version_size(version, form), done = sample_size(&version->shape, version->plane);
    memcpy(bytes, &value, done);
    for (; done < size; done *= 2) memcpy(bytes + done, bytes, done < size - done ? done : size - done);
}

static bool copy_original(ss_version *version) {
    ss_version *original = version->original;
    ss_form form = ss_blitted_form(original), own_form = ss_version_form(version, form);
    uint8_t *from = ss_version_derive(original, form), *bytes = NULL;
    if (!from) return false;
    /* Once they are blitted, the averages of 4 samples are seldom read again. */
    if (form == SS_FORM_TEXELS && original->pins == 1 &&
        (original->bytes[SS_FORM_SAMPLES] || ss_version_can_return(original))) {
        bytes = detach(original, form);
    } else {
        size_t size = ss_version_size(version, own_form);
        bytes = ss_context_alloc(version->context, size);
        if (!bytes) return false;
        if (ss_version_size(original, form) == size)
            memcpy(bytes, from, size);
        else
            for (size_t i = 0; i < size; i++) bytes[i] = from[i * original->shape.samples]; /* stencils */
    }
    ss_version_give(version, own_form, bytes);
    stop_following(version);
    return true;
}

void *ss_version_derive(ss_version *version, ss_form form) {
    if (version->original && !copy_original(version)) return NULL;
    form = ss_version_form(version, form);
    if (version->bytes[form]) return version->bytes[form];
    const ss_image_shape *shape = &version->shape;
    size_t size = ss_version_size(version, form), count = size / sample_size(shape, version->plane);
    void *bytes = ss_context_alloc(version->context, size);
    if (!bytes) return NULL;
    void *samples = version->bytes[SS_FORM_SAMPLES];
    if (form == SS_FORM_LIGHT) {
        ss_fill_light(&(ss_level){shape->width, shape->height, shape->depth, samples, bytes});
    } else if (!version->made_by) {
        fill(version, form, bytes);
    } else if (form == SS_FORM_SAMPLES) {
        ss_depths_from_window(version->bytes[SS_FORM_TEXELS], count, bytes);
    } else {
        if (shape->samples > 1) ss_resolve_samples(shape->format, shape->precision, samples, count, bytes);
        if (shape->format == SS_DEPTH32F)
            ss_depths_to_window(shape->samples > 1 ? bytes : samples, count, bytes);
    }
    ss_version_give(version, form, bytes);
    return bytes;
}
