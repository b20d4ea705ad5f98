#!/bin/sh
# Every kind of actual argument as a buffer. OTHER_FC names another gfortran to test.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
here=$top_srcdir/tests/fortran
need_wrappers

if [ -n "${OTHER_FC:-}" ]; then
  succeeds env CFLAGS=-O0 mpitrampoline fortran --user "$OTHER_FC"
  export MPITRAMPOLINE_FC="$OTHER_FC"
fi
succeeds mpifort -c "$here/checks.f90"
for module in mpi mpi_f08; do
  awk -v module=$module -f "$here/buffers.awk" "$here/buffer-kinds" >buffers.f90
  typed=-UTYPED
  [ $module = mpi ] || typed=-DTYPED
  for level in -O0 -O2; do
    succeeds mpifort $level -ffree-line-length-none -DMODULE=$module $typed -o buffers checks.o \
      "$here/buffer_support.F90" buffers.f90
    for wrapper in $WRAPPERS; do
      succeeds job env MPITRAMPOLINE_LIB="$wrapper" mpiexec -n 1 ./buffers
      prints 'rank 0 passed'
    done
  done
done
