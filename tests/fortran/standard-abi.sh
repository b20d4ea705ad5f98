#!/bin/sh
# standard-abi.sh [PREFIX]
# What mpifort_abi builds needs only libmpifort_abi and some libmpi_abi: ours, or that in the prefix
# of another MPI.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
here=$top_srcdir/tests/fortran
[ $# = 1 ] || need_wrappers

succeeds mpifort_abi -c "$here/checks.f90"
succeeds mpicc_abi -fPIC -c "$here/c_side.c"
for name in typed_handles sections; do succeeds mpifort_abi -O2 "$here/$name.f90" checks.o c_side.o -o $name; done
succeeds mpifort_abi "$here/include_file.f" checks.o -o include_file
succeeds readelf -d sections "$STAGE/lib/libmpifort_abi.so.1"
prints libmpifort_abi.so.1 libmpi_abi.so.1
omits libtrampoline

for name in include_file typed_handles sections; do
  if [ $# = 1 ]; then
    # MPICH itself returns success from a call whose handler has returned, which this one tests.
    [ $name != typed_handles ] || continue
    succeeds job "$1/bin/mpiexec" -n 2 env LD_LIBRARY_PATH="$1/lib" "./$name"
    prints 'rank 0 passed' 'rank 1 passed'
    continue
  fi
  for wrapper in $WRAPPERS; do
    succeeds job env MPITRAMPOLINE_LIB="$wrapper" mpiexec -n 2 "./$name"
    prints 'rank 0 passed' 'rank 1 passed'
  done
done
