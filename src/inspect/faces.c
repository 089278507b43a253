/* Numbers the triangles that a tile shows, where the survey has not. */
#include "inspect/easel.h"

enum { NO_KEY = -2 }; /* unlike any triangle, and unlike the background */

void ss_forget_faces(ss_face_book *book) {
    book->count = 1;
    book->first_places[0] = 0;
    for (uint32_t i = 0; i < SS_COUNT(book->buckets); i += 2)
        ss_i4_store(book->buckets + i, (ss_i4){NO_KEY, 0, NO_KEY, 0});
}

/* `whose` has those of SS_WITH_DRAWS and SS_WITH_INSTANCES that the survey has. */
SS_INLINE bool belong_together(const ss_surveyed *tile, uint32_t whose, uint32_t one, uint32_t other) {
    return (!(whose & SS_WITH_DRAWS) || tile->draws[one] == tile->draws[other]) &
           (!(whose & SS_WITH_INSTANCES) || tile->instances[one] == tile->instances[other]);
}

/* With no branch, since whether a triangle is new cannot be predicted. One whose bucket has been taken by
 * another gets a second number, which does no harm. */
SS_INLINE uint32_t face_at(ss_face_book *book, const ss_surveyed *tile, uint32_t whose, uint32_t place,
                           uint32_t *count) {
    int32_t triangle = tile->triangles[place];
    /* Volatile, or the compiler would read its face only after a branch. */
    volatile ss_face_bucket *bucket =
        &book->buckets[(uint32_t)triangle * 0x9e3779b1u >> (32 - SS_FACE_BUCKET_BITS)];
    bool is_known = bucket->triangle == triangle;
    if (whose) is_known &= belong_together(tile, whose, book->first_places[bucket->face], place);
    uint32_t face = *count + ((bucket->face - *count) & -(uint32_t)is_known);
    bucket->triangle = triangle;
    bucket->face = face;
    book->first_places[*count] = place;
    *count += !is_known;
    return face;
}

SS_INLINE void number_row(ss_face_book *book, const ss_surveyed *tile, uint32_t whose, uint32_t y,
                          uint32_t *faces) {
    uint32_t count = book->count;
    SS_ROLLED for (uint32_t place = y * SS_SURVEY_STRIDE, end = place + SS_TILE_WIDTH; place < end;
                   place += 4, faces += 4) {
        if (ss_i4_signs(ss_i4_load(tile->triangles + place)) == 0xf) {
            ss_i4_store(faces, ss_i4_splat(0));
            continue;
        }
        bool is_even =
            !ss_i4_any(ss_i4_load(tile->triangles + place) ^ ss_i4_broadcast(tile->triangles + place));
        SS_UNROLL for (uint32_t k = 1; whose && k < 4; k++) is_even &=
            belong_together(tile, whose, place, place + k);
        if (is_even) {
            ss_i4_store(faces, ss_i4_splat((int32_t)face_at(book, tile, whose, place, &count)));
            continue;
        }
        SS_UNROLL for (uint32_t k = 0; k < 4; k++) faces[k] = face_at(book, tile, whose, place + k, &count);
    }
    book->count = count;
}

void ss_number_faces(ss_face_book *book, const ss_surveyed *tile, uint32_t with, uint32_t y,
                     uint32_t faces[SS_TILE_WIDTH]) {
    if (with & SS_WITH_WHOSE)
        number_row(book, tile, with & SS_WITH_WHOSE, y, faces);
    else
        number_row(book, tile, 0, y, faces);
}
