/* Seed it with the .stl files of tests/fixtures/models. */
#include "model.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) { return fuzz_model(bytes, size, "fuzz.stl"); }
