#include "context/recorder.h"

struct ss_store {
    ss_belonging belonging;
    ss_context *context;
    uint32_t holds;
    uint64_t version;
    ss_store_bytes *block;
};

enum { MAX_STORE_BYTES = 1 << 30 };

/* Its bytes are not set. */
static ss_store_bytes *create_block(ss_context *context, uint32_t size) {
    ss_store_bytes *block = size <= MAX_STORE_BYTES ? malloc(sizeof *block + size) : NULL;
    if (block)
        *block = (ss_store_bytes){.context = context, .holds = 1, .size = size};
    else
        ss_fail_memory(context->error);
    return block;
}

void ss_store_bytes_release(ss_store_bytes *block) {
    if (--block->holds) return;
    if (block->is_retired) block->context->kept_bytes -= block->size;
    free(block);
}

static void replace_block(ss_store *store, ss_store_bytes *block) {
    ss_context *context = store->context;
    if (store->block) {
        store->block->is_retired = true;
        context->live_bytes -= store->block->size;
        context->kept_bytes += store->block->size;
        ss_store_bytes_release(store->block);
    }
    store->block = block;
    if (block) context->live_bytes += block->size;
    store->version = ++context->last_serial;
}

static void destroy(ss_belonging *belonging) {
    ss_belonging_leave(belonging);
    replace_block((ss_store *)belonging, NULL);
    free(belonging);
}

ss_store *ss_store_create(ss_context *context) {
    ss_store *store = ss_context_alloc(context, sizeof *store);
    if (!store) return NULL;
    *store = (ss_store){.context = context, .holds = 1, .version = ++context->last_serial};
    ss_belonging_join(&context->stores, &store->belonging, destroy);
    return store;
}

void ss_store_hold(ss_store *store) { store->holds++; }

void ss_store_let_go(ss_store *store) {
    if (store && !--store->holds) destroy(&store->belonging);
}

void ss_store_release(ss_store *store) {
    if (store) replace_block(store, NULL);
    ss_store_let_go(store);
}

bool ss_store_resize(ss_store *store, uint32_t size) {
    ss_store_bytes *block = size ? create_block(store->context, size) : NULL;
    if (size && !block) return false;
    if (block) memset(block->bytes, 0, size);
    replace_block(store, block);
    return true;
}

uint32_t ss_store_size(const ss_store *store) { return store->block ? store->block->size : 0; }
uint64_t ss_store_version(const ss_store *store) { return store->version; }
ss_store_bytes *ss_store_block(const ss_store *store) { return store->block; }

const uint8_t *ss_store_read(const ss_store *store, uint32_t offset, uint32_t size) {
    if ((uint64_t)offset + size > ss_store_size(store)) {
        ss_fail(store->context->error, SS_ERROR_SCENE, "The range is not within the buffer.");
        return NULL;
    }
    /* An empty range of an empty store needs some address. */
    return store->block ? (const uint8_t *)store->block->bytes + offset : (const uint8_t *)store;
}

static uint8_t *unshare(ss_store *store, uint32_t offset, uint32_t size, bool keeps_range) {
    const uint8_t *place = ss_store_read(store, offset, size);
    if (!place || !size) return (uint8_t *)place;
    ss_store_bytes *old = store->block;
    store->version = ++store->context->last_serial;
    if (old->holds == 1) old->read_start = old->read_end = 0;
    /* A program that streams vertices into one large buffer, and draws each batch, is spared the copies. */
    if (offset >= old->read_end || offset + size <= old->read_start) return (uint8_t *)place;

    ss_store_bytes *block = create_block(store->context, old->size);
    if (!block) return NULL;
    uint8_t *bytes = (uint8_t *)block->bytes;
    memcpy(bytes, old->bytes, keeps_range ? offset + size : offset);
    memcpy(bytes + offset + size, place + size, old->size - offset - size);
    replace_block(store, block);
    return bytes + offset;
}

uint8_t *ss_store_write(ss_store *store, uint32_t offset, uint32_t size) {
    return unshare(store, offset, size, false);
}

uint8_t *ss_store_change(ss_store *store, uint32_t offset, uint32_t size) {
    return unshare(store, offset, size, true);
}
