#!/bin/sh
# Builds each Fortran program once, and runs it on every wrapper with both kinds of handle.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
here=$top_srcdir/tests/fortran
need_wrappers

# build PROGRAM [ARGUMENT]...
build() {
  name=$1
  shift
  succeeds mpifort -O2 -g -o "$name" "$@" checks.o
}

succeeds mpifort -c "$here/checks.f90"
succeeds mpicc -fPIC -c "$here/c_side.c"
# A library that hides all but its interface must still share the sentinels.
echo '{ global: use_sentinels; local: *; };' >library.map
succeeds mpifort -shared -fPIC -o libsentinels.so "$here/library.f90" -Wl,--version-script=library.map
succeeds mpifort -fPIC -c "$here/with_c.f90"
build include_file "$here/include_file.f"
for name in integer_handles typed_handles spawn block_sizes; do build $name "$here/$name.f90"; done
for name in flat_memory sections; do build $name "$here/$name.f90" c_side.o; done
for binding in 1 2 3; do
  build recent_functions_$binding -DBINDING=$binding "$here/recent_functions.F90"
done
build random_sections -O0 "$here/section_calls.f90" "$here/random_sections.f90"
build with_c with_c.o c_side.o ./libsentinels.so
build with_c_without_pie -fno-PIE -no-pie "$here/with_c.f90" c_side.o ./libsentinels.so
succeeds mpifort -o jacobi_fortran "$top_srcdir/examples/jacobi.f90"
succeeds mpicc -o jacobi_c "$top_srcdir/examples/jacobi.c" -lm

for wrapper in $WRAPPERS; do
  export MPITRAMPOLINE_LIB="$wrapper"
  for handles in '' constant; do
    echo "On $wrapper with ${handles:-late-bound} handles"
    for name in include_file integer_handles typed_handles sections random_sections flat_memory \
      block_sizes with_c with_c_without_pie spawn recent_functions_1 recent_functions_2 recent_functions_3; do
      succeeds job env MPITRAMPOLINE_HANDLES="$handles" mpiexec -n 2 "./$name"
      prints 'rank 0 passed' 'rank 1 passed'
      omits leaked # as MPICH says of a datatype that was not freed
    done
  done
  succeeds job mpiexec -n 1 ./jacobi_c
  answer=$(grep '^After' output)
  succeeds job mpiexec -n 2 ./jacobi_fortran
  prints "$answer"
done
