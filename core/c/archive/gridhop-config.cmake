# Defines gridhop::gridhop, with the library that suits the compiler and flags.
# To choose it yourself, set gridhop_CPU to one of the names in _gridhop_import.
cmake_policy(VERSION 3.13...3.25)

# The definition with which gridhop_chip.h compiles only if `cpu` will do.
function(_gridhop_definition cpu result)
  string(MAKE_C_IDENTIFIER "${cpu}" name)
  string(TOUPPER "${name}" name)
  set(${result} "GRIDHOP_LINKED=GRIDHOP_RUNS_${name}" PARENT_SCOPE)
endfunction()

# Sets `cpu` to the first of `cpus` that suits the compiler, given more `flags`.
function(_gridhop_choose cpus flags)
  set(probe "${CMAKE_BINARY_DIR}/CMakeFiles/gridhop_probe.cpp")
  if(CMAKE_C_COMPILER_LOADED)
    set(probe "${CMAKE_BINARY_DIR}/CMakeFiles/gridhop_probe.c")
  endif()
  set(header "${CMAKE_CURRENT_LIST_DIR}/src/gridhop_chip.h")
  file(WRITE "${probe}" "#include \"${header}\"\nextern int gridhop_probe;\n")
  # A program for a chip does not link without its start-up code.
  # cmake-lint: disable=C0103
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  foreach(candidate IN LISTS cpus)
    _gridhop_definition(${candidate} definition)
    try_compile(_gridhop_suits "${CMAKE_BINARY_DIR}" "${probe}"
                COMPILE_DEFINITIONS ${flags} -D${definition})
    if(_gridhop_suits)
      set(cpu ${candidate} PARENT_SCOPE)
      break()
    endif()
  endforeach()
endfunction()

# Returns from the caller with no package, and leaves find_package to say why.
macro(_gridhop_not_found)
  string(CONCAT reason ${ARGN})
  # cmake-lint: disable=C0103
  set(${CMAKE_FIND_PACKAGE_NAME}_NOT_FOUND_MESSAGE "${reason}" PARENT_SCOPE)
  set(${CMAKE_FIND_PACKAGE_NAME}_FOUND FALSE PARENT_SCOPE)
  return()
endmacro()

# Adds the target, or says why not.
function(_gridhop_import)
  # The best comes first. Those for Cortex-M suit every float ABI.
  set(cpus host cortex-m3 cortex-m0 rv32imc rv32imafc)
  set(cpu "${gridhop_CPU}")
  if(NOT cpu AND NOT CMAKE_C_COMPILER_LOADED AND NOT CMAKE_CXX_COMPILER_LOADED)
    _gridhop_not_found("gridhop asks the compiler which library suits it. "
                       "Enable C or CXX before find_package(gridhop).")
  endif()
  if(NOT cpu)
    get_directory_property(flags COMPILE_OPTIONS)
    list(FILTER flags INCLUDE REGEX "^-m")
    _gridhop_choose("${cpus}" "${flags}")
  endif()
  if(NOT cpu)
    # A target's own -mcpu cannot be seen from here. This one runs on them all.
    _gridhop_choose(cortex-m0 "-mcpu=cortex-m0;-mthumb")
  endif()
  if(NOT cpu IN_LIST cpus)
    list(JOIN cpus ", " names)
    _gridhop_not_found(
      "gridhop has no library for this processor. It has ${names}, where "
      "the host is @HOST@, and none for AVR or Xtensa. If one of them "
      "does suit your target, set gridhop_CPU to its name.")
  endif()

  _gridhop_definition(${cpu} definition)
  add_library(gridhop::gridhop STATIC IMPORTED)
  set_target_properties(gridhop::gridhop PROPERTIES
    IMPORTED_LOCATION "${CMAKE_CURRENT_LIST_DIR}/src/${cpu}/libgridhop.a"
    INTERFACE_COMPILE_DEFINITIONS ${definition}
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/src")

  # The library is one object, so without this a program would hold all of it.
  set(compilers "${CMAKE_C_COMPILER_ID};${CMAKE_CXX_COMPILER_ID}")
  if(APPLE)
    target_link_options(gridhop::gridhop INTERFACE LINKER:-dead_strip)
  elseif("GNU" IN_LIST compilers OR "Clang" IN_LIST compilers)
    target_link_options(gridhop::gridhop INTERFACE LINKER:--gc-sections)
  endif()
endfunction()

if(NOT TARGET gridhop::gridhop)
  _gridhop_import()
endif()
