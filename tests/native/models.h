/* What the tests of src/mesh share. */
#pragma once

#include "mesh/mesh.h"
#include "mesh/point.h"

/* Loads a model from text, and stops the test if it is refused. */
ss_model *load_text(const char *text, const char *name);

const ss_mesh *mesh_of(ss_model *model, ss_normals normals);

/* Three channels of the vertex at a corner. Triangle t has the corners 3t, 3t + 1 and 3t + 2. */
ss_point corner_vector(const ss_mesh *mesh, uint32_t channel, uint32_t corner);

/* From the winding. Its length is twice the area. */
ss_point face_normal(const ss_mesh *mesh, uint32_t triangle);

/* Everything that mesh.h promises. */
void check_mesh(const ss_mesh *mesh);
