## Tests of the Fortran bindings. They use the installed mpifort.

fortran_tests = tests/fortran/buffers.sh \
  tests/fortran/interface.sh tests/fortran/other-compiler.sh tests/fortran/programs.sh tests/fortran/standard-abi.sh
if HAVE_FORTRAN
TESTS += $(fortran_tests)
endif
EXTRA_DIST += $(fortran_tests) examples/jacobi.f90 \
  tests/fortran/block_sizes.f90 \
  tests/fortran/buffer-kinds tests/fortran/buffer_support.F90 tests/fortran/buffers.awk \
  tests/fortran/c_side.c \
  tests/fortran/checks.f90 \
  tests/fortran/flat_memory.f90 \
  tests/fortran/include_file.f \
  tests/fortran/integer_handles.f90 \
  tests/fortran/library.f90 \
  tests/fortran/options.F90 \
  tests/fortran/random_sections.f90 \
  tests/fortran/recent_functions.F90 \
  tests/fortran/section_calls.f90 \
  tests/fortran/sections.f90 \
  tests/fortran/spawn.f90 \
  tests/fortran/typed_handles.f90 \
  tests/fortran/with_c.f90
