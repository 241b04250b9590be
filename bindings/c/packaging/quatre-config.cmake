# Gives find_package(quatre) the targets quatre::shared and quatre::static.
get_filename_component(quatre_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
find_package(Threads REQUIRED)

if(NOT TARGET quatre::shared)
  add_library(quatre::shared SHARED IMPORTED)
  set_target_properties(quatre::shared PROPERTIES
    IMPORTED_LOCATION "${quatre_PREFIX}/lib/libquatre${CMAKE_SHARED_LIBRARY_SUFFIX}"
    IMPORTED_NO_SONAME TRUE
    INTERFACE_INCLUDE_DIRECTORIES "${quatre_PREFIX}/include")
  add_library(quatre::static STATIC IMPORTED)
  set_target_properties(quatre::static PROPERTIES
    IMPORTED_LOCATION "${quatre_PREFIX}/lib/libquatre.a"
    INTERFACE_INCLUDE_DIRECTORIES "${quatre_PREFIX}/include"
    INTERFACE_LINK_LIBRARIES "Threads::Threads;${CMAKE_DL_LIBS};m")
endif()
