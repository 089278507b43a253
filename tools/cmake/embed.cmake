# Writes generated/HEADER, which holds a file's text as the NUL-terminated array NAME.
function(embed_text file name header)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${PROJECT_SOURCE_DIR}/${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${header}
       CONTENT "static const char @name@[] = \"@escaped@\";\n" @ONLY)
endfunction()
