# Links core.mjs and core.wasm. The JavaScript is built for the web alone, which keeps bundlers happy;
# web/lib hands it a compiled module, so it runs in Node as well.
file(GLOB bindings CONFIGURE_DEPENDS src/wasm/*.c)
add_executable(core ${bindings} $<TARGET_OBJECTS:shadescope>)
target_include_directories(core PRIVATE src)
set_target_properties(core PROPERTIES SUFFIX .mjs)

# Small code where time is not spent.
file(GLOB_RECURSE cold CONFIGURE_DEPENDS src/api/*.c src/glsl/*.c src/inspect/*.c src/ir/*.c src/scene/*.c
  src/shaderlab/*.c src/webgl/*.c)
list(FILTER cold EXCLUDE REGEX "/(interpret|inspect/(analyze|courier|edges|faces|hairs|overlay|wireframe))[.]c$")
list(APPEND cold src/mesh/fans.c src/mesh/shapes.c src/mesh/tangents.c src/texture/assemble.c
  src/texture/builtin.c src/texture/panorama.c src/texture/picture.c src/texture/preview.c)
foreach(name clip jobs pick picture probe shapes trip)
  list(APPEND cold src/raster/fast/${name}.c)
endforeach()
set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS -Os)
file(GLOB_RECURSE front_end CONFIGURE_DEPENDS src/glsl/*.c src/shaderlab/*.c)
set_source_files_properties(${front_end} PROPERTIES COMPILE_OPTIONS -Oz)

# For tools/build/split.ts, which must know the file that each function and text came from. So the linker
# merges no texts (-O0), and Binaryen merges no functions, nor moves a large one into its only caller.
target_link_options(core PRIVATE --emit-symbol-map -Wl,--Map=core.map,-O0
  -sBINARYEN_EXTRA_PASSES=--skip-pass=duplicate-function-elimination,--one-caller-inline-max-function-size=120)

set(link_options
  --no-entry
  -lexports.js # Keeps import and export names, which workers look up.
  -sENVIRONMENT=web,worker -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory,locateFile
  -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=4GB -sABORTING_MALLOC=0
  -sMEMORY_GROWTH_GEOMETRIC_STEP=1 # V8 collects garbage at each growth, and untouched pages cost nothing.
  -sSTACK_SIZE=2MB -sALLOW_TABLE_GROWTH
  -sEXPORTED_FUNCTIONS=_malloc,_free)
target_link_options(core PRIVATE ${link_options}
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sGL_POOL_TEMP_BUFFERS=0 # With a 4 GB memory, Emscripten 3.1.58 leaves out the pool for integers.
  -sEXPORTED_RUNTIME_METHODS=GL)
if(SHADESCOPE_SHARED_MEMORY)
  # The setjmp runtime is not built for threads, which is safe here: only the main instance uses it.
  set(shared_options -sSHARED_MEMORY -Wl,--no-check-features)
  target_link_options(core PRIVATE ${shared_options})

  # The module of shadescope/webgl. It takes from the library only the files that it calls.
  file(GLOB_RECURSE context_sources CONFIGURE_DEPENDS src/context/*.c src/wasm/context/*.c)
  add_executable(context ${context_sources} src/wasm/host.c src/wasm/kernels.c src/wasm/threads.c)
  target_link_libraries(context PRIVATE shadescope)
  target_link_options(context PRIVATE ${link_options} ${shared_options} -Wl,--undefined=ss_renderer_create,--undefined=ss_text_destroy)
  set_target_properties(context PROPERTIES SUFFIX .mjs)
else()
  # These run in Node, for tools/build/layout.ts.
  add_executable(print_layout src/wasm/layout/print.c)
  add_executable(print_layout_of_context src/wasm/layout/context.c)
  foreach(name print_layout print_layout_of_context)
    target_link_libraries(${name} PRIVATE shadescope)
    target_link_options(${name} PRIVATE -O0 -sENVIRONMENT=node -sSINGLE_FILE)
    set_target_properties(${name} PROPERTIES SUFFIX .cjs)
  endforeach()
endif()
