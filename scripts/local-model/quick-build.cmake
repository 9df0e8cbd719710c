# Shortens the build of llama.cpp several times over. Nearly all of a model's time is spent in ggml's kernels,
# so only they are fully optimised, and the many small files for model architectures are compiled together.
function(shorten_build)
  target_compile_options(ggml-cpu PRIVATE -O3)
  target_compile_options(ggml-base PRIVATE -O2)
  target_compile_options(llama PRIVATE -O1)
  file(GLOB architectures "${CMAKE_SOURCE_DIR}/src/models/*.cpp")
  # These two define helpers whose names other files use too.
  list(FILTER architectures EXCLUDE REGEX "/(gemma4|qwen3next)[.]cpp$")
  set_source_files_properties(${architectures} TARGET_DIRECTORY llama PROPERTIES UNITY_GROUP architectures)
  set_target_properties(llama PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

cmake_language(DEFER CALL shorten_build)
