#!/bin/sh
# `mpitrampoline fortran`. OTHER_FC names the compiler; by default it is the installed one under
# another name.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
here=$top_srcdir/tests/fortran
need_wrappers
usual=$(mpifort -showme:command)
mkdir 'my compilers'
script 'my compilers/other' "exec ${OTHER_FC:-$usual} \"\$@\""
other="$PWD/my compilers/other"
bindings=$user_wrappers-fortran/other

echo 'What is no other compiler is refused, and nothing is installed.'
exits 2 mpitrampoline fortran
exits 1 mpitrampoline fortran --user no-such-compiler
prints 'is not a program'
exits 1 mpitrampoline fortran --user "$usual"
prints 'already'
exits 1 mpitrampoline fortran --user mpifort
prints 'give a plain compiler'
exits 1 mpitrampoline fortran --user sed
prints 'is no gfortran or flang'
succeeds ls -A "$user_wrappers-fortran"
prints_exactly ''

echo 'mpifort takes the new bindings for that compiler alone.'
succeeds env CFLAGS=-O0 mpitrampoline fortran --user "$other"
succeeds env MPITRAMPOLINE_FC='ccache other -g' mpifort -show
prints "-I\"$bindings\""
succeeds mpifort -show
omits "$bindings"

succeeds mpicc -c "$here/c_side.c"
succeeds mpifort -fc="$other" -o sections "$here/checks.f90" "$here/sections.f90" c_side.o
succeeds env LD_LIBRARY_PATH="$STAGE/lib" ldd sections
prints "$bindings/libtrampoline_fortran_other.so.0"
omits libtrampoline_fortran.so
for wrapper in $WRAPPERS; do
  succeeds job env MPITRAMPOLINE_LIB="$wrapper" mpiexec -n 2 ./sections
  prints 'rank 0 passed' 'rank 1 passed'
done
