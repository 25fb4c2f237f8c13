cmake_minimum_required(VERSION 3.20)
project(hitmask LANGUAGES CXX)

option(HITMASK_PYTHON "Build the Python module" ON)
option(HITMASK_STRICT "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
endif()

file(GLOB sources CONFIGURE_DEPENDS native/*/*.cpp)
list(FILTER sources EXCLUDE REGEX "/native/kernels/[^/]*$")  # those depend on the CPU
add_library(native STATIC ${sources} native/kernels/dispatch.cpp native/kernels/portable.cpp)
target_include_directories(native PUBLIC native)
# It includes windows.h, whose macros would reach the files after it.
set_source_files_properties(native/base/parallel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(EMSCRIPTEN)
  # As Pyodide is built. With no threads, the calling one does all the work.
  target_compile_options(native PUBLIC -fwasm-exceptions)
  target_link_options(native PUBLIC -fwasm-exceptions)
else()
  find_package(Threads REQUIRED)
  target_link_libraries(native PUBLIC Threads::Threads)
endif()

# Fused multiply-adds round differently, and poses must have the same bits on every CPU. Nothing
# reads errno or the floating-point flags, and saying so lets loops of floats be vectorised.
if(MSVC)
  target_compile_options(native PUBLIC /fp:precise PRIVATE /W3)
else()
  target_compile_options(native PUBLIC -ffp-contract=off -fno-math-errno -fno-trapping-math
                                PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
endif()
# GCC pairs up the halves of a point in a vector, and then stalls on reading what was just stored.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(native PUBLIC -fno-tree-slp-vectorize -fno-plt)
endif()
# Hot loops join conditions with | and & on purpose, to save a branch.
target_compile_options(native PUBLIC
  $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
set_target_properties(native PROPERTIES COMPILE_WARNING_AS_ERROR ${HITMASK_STRICT})

# Ask the compiler what it targets: the host's name for its CPU is wrong in a cross build.
include(CheckCXXSourceCompiles)
function(check_target result condition)
  check_cxx_source_compiles("#if !(${condition})\n#error\n#endif\nint main() {}" ${result})
endfunction()
check_target(targets_x86_64 "defined(__x86_64__) || defined(_M_X64)")
check_target(targets_arm64 "defined(__aarch64__) || defined(_M_ARM64)")

if(targets_x86_64)
  # GCC would clear small objects with an instruction that is slow to start.
  target_compile_options(native PUBLIC $<$<CXX_COMPILER_ID:GNU>:-mstringop-strategy=libcall>)
  target_sources(native PRIVATE native/kernels/avx2.cpp)
  target_compile_definitions(native PRIVATE HITMASK_AVX2)
  set_source_files_properties(native/kernels/avx2.cpp PROPERTIES COMPILE_OPTIONS
    "$<IF:$<BOOL:${MSVC}>,/arch:AVX2,-mavx2;-mbmi;-mbmi2;-mpopcnt>")
elseif(targets_arm64)
  target_sources(native PRIVATE native/kernels/neon.cpp)
  target_compile_definitions(native PRIVATE HITMASK_NEON)
endif()

add_executable(self_check EXCLUDE_FROM_ALL tests/native/self_check.cpp)
target_link_libraries(self_check PRIVATE native)

if(HITMASK_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  set(binding ${CMAKE_CURRENT_SOURCE_DIR}/src/hitmask/_core)
  file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS ${binding}/*)
  add_custom_command(
    OUTPUT _core.cpp
    COMMAND Python::Interpreter -m cython --cplus --module-name hitmask._core -I ${binding}
            hitmask/_core/module.pyx -o ${CMAKE_CURRENT_BINARY_DIR}/_core.cpp
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/src  # tracebacks show paths from here
    DEPENDS ${binding_sources}
    VERBATIM)
  python_add_library(_core MODULE WITH_SOABI ${CMAKE_CURRENT_BINARY_DIR}/_core.cpp)
  target_include_directories(_core PRIVATE ${binding})
  target_link_libraries(_core PRIVATE native)
  # Cython takes the offsets of members that follow C++ objects, which every compiler supports.
  target_compile_options(_core PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Wall -Wno-invalid-offsetof>)
  set_target_properties(_core PROPERTIES COMPILE_WARNING_AS_ERROR ${HITMASK_STRICT})
  install(TARGETS _core DESTINATION hitmask)
endif()
