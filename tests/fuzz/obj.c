/* Seed it with the .obj files of tests/fixtures/models. */
#include "model.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) { return fuzz_model(bytes, size, "fuzz.obj"); }
