#!/bin/sh
# CMake, Meson, pkg-config and Autoconf find a moved installation, beside the system's MPIs.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
need_debian_vendors

prefix="$scratch/moved prefix"
cp -a "$STAGE" "$prefix"
PATH=${PATH#*:}
programs='hello_c hello_cxx'
with_fortran=OFF
if has_fortran; then
  programs="$programs hello_fortran" with_fortran=ON
  fortran_compiler=$("$prefix/bin/mpifort" -showme:command)
fi

# uses_trampoline DIRECTORY: the system's MPIs are older than 5.0.
uses_trampoline() {
  for program in $programs; do
    succeeds ldd "$1/$program" && prints "$prefix/lib/"
    succeeds "$1/$program" && prints_exactly 'header 5, library 5'
  done
}

succeeds cmake -S "$here/project" -B cmake -DMPI_HOME="$prefix" -DWITH_FORTRAN=$with_fortran
succeeds cmake --build cmake
uses_trampoline cmake
succeeds grep ^MPIEXEC_EXECUTABLE cmake/CMakeCache.txt && prints "$prefix/bin/mpiexec"

export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
succeeds meson setup meson "$here/project"
# shellcheck disable=SC2086
succeeds meson compile -C meson $programs
uses_trampoline meson

# compile PACKAGE COMMAND: pkg-config quotes for a shell.
compile() { succeeds sh -c "$2 $(pkg-config --cflags --libs "$1")"; }
cp -R "$here/project" plain
chmod u+w plain
compile mpi-trampoline 'cc plain/hello.c -o plain/hello_c'
compile mpi-trampoline-abi 'c++ plain/hello.cc -o plain/hello_cxx'
! has_fortran ||
  compile mpi-trampoline-fort "$fortran_compiler plain/hello.f90 -o plain/hello_fortran"
uses_trampoline plain
succeeds ldd plain/hello_cxx && prints libmpi_abi.so.1
unset PKG_CONFIG_PATH

PATH=$prefix/bin:$PATH
cp -R "$here/project" autoconf
chmod u+w autoconf
succeeds sh -c "cd autoconf && autoconf && ./configure && make $programs"
uses_trampoline autoconf
