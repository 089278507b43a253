/* The file readers. Each takes a cursor at the file's start, and fills in its builder or refuses the file. */
#pragma once

#include "mesh/cursor.h"

void ss_read_obj(ss_cursor *file);
void ss_read_ply(ss_cursor *file);
void ss_read_text_stl(ss_cursor *cursor);
void ss_read_binary_stl(ss_cursor *cursor);

/* Whether the file's size is just what a binary STL header at its start would claim. */
bool ss_has_binary_stl_size(const ss_cursor *cursor);
