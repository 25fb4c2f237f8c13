# Stands in for CMake's own module in a cross build. Cython runs on this machine's interpreter,
# while the headers, the library and the module's name are those of the target's.
add_executable(Python::Interpreter IMPORTED)
set_target_properties(Python::Interpreter PROPERTIES IMPORTED_LOCATION "${Python_EXECUTABLE}")

function(python_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "MODULE;WITH_SOABI" "" "")
  add_library(${name} MODULE ${given_UNPARSED_ARGUMENTS})
  string(REPLACE "." "" digits ${TARGET_VERSION})
  if(WIN32)
    set(headers include)
    set(suffix .cp${digits}-win_amd64.pyd)
    target_compile_definitions(${name} PRIVATE MS_WIN64)  # Python 3.11 sets it only for MSVC
    target_link_libraries(${name} PRIVATE ${TARGET_PREFIX}/libs/python${digits}.lib)
  elseif(APPLE)
    set(headers include/python${TARGET_VERSION})
    set(suffix .cpython-${digits}-darwin.so)
    set(CMAKE_SHARED_MODULE_CREATE_CXX_FLAGS -shared PARENT_SCOPE)  # zig crashes on -bundle
    target_link_options(${name} PRIVATE "SHELL:-undefined dynamic_lookup")
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Emscripten")
    set(headers include/python${TARGET_VERSION})
    set(suffix .cpython-${digits}-wasm32-emscripten.so)
    # Linking at -O2 or more needs a newer wasm-opt than comes with the compiler.
    target_link_options(${name} PRIVATE -O1 -sEXPORTED_FUNCTIONS=_PyInit_${name})
  else()
    set(headers include/python${TARGET_VERSION})
    set(suffix .cpython-${digits}-${CMAKE_SYSTEM_PROCESSOR}-linux-gnu.so)
    # The C++ runtime is linked in, and must not mix with that of another module.
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: PyInit_*; local: *; };")
    target_link_options(${name} PRIVATE LINKER:--version-script=${CMAKE_BINARY_DIR}/exports.map)
  endif()
  target_include_directories(${name} SYSTEM PRIVATE ${TARGET_PREFIX}/${headers})
  set_target_properties(${name} PROPERTIES PREFIX "" SUFFIX ${suffix})
endfunction()
