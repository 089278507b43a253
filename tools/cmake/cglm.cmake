# Defines cglm_headers: the installed cglm, or else a pinned download.
find_path(CGLM_INCLUDE_DIR cglm/cglm.h PATHS /usr/include /usr/local/include /opt/homebrew/include
          NO_CMAKE_FIND_ROOT_PATH)
if(CGLM_INCLUDE_DIR)
  set(cglm_folder ${CGLM_INCLUDE_DIR}/cglm)
else()
  include(FetchContent)
  # Only the headers are used, so SOURCE_SUBDIR points away from cglm's own CMake project.
  FetchContent_Declare(cglm GIT_REPOSITORY https://github.com/recp/cglm.git GIT_TAG v0.8.8 GIT_SHALLOW ON
                       SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(cglm)
  set(cglm_folder ${cglm_SOURCE_DIR}/include/cglm)
endif()

# emcc must see this folder alone: beside it are the host's libc headers.
file(COPY ${cglm_folder} DESTINATION ${PROJECT_BINARY_DIR}/cglm-include)
add_library(cglm_headers INTERFACE)
target_include_directories(cglm_headers SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/cglm-include)
