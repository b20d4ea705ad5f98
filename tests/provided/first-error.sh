#!/bin/sh
# Error classes are right on both sides of the end of the wrapper's direct mode.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?make check sets it}/tests/commands/common.sh"
need_debian_vendors

for compiler in mpicc mpicc_abi; do
  succeeds $compiler "$top_srcdir/tests/provided/first_error.c" -o first_error
  for vendor in mpich openmpi; do
    for way in return_errors own_handler window file session; do
      succeeds job env MPITRAMPOLINE_LIB=$vendor mpiexec -n 2 ./first_error $way
      prints 'rank 1 passed'
    done
    for way in fatal missing_datatype; do
      exits nonzero job env MPITRAMPOLINE_LIB=$vendor mpiexec -n 2 ./first_error $way
      # A launcher may drop what an aborted job has printed, so the ranks write to files.
      succeeds cat rank-?.log
      prints 'about to fail'
      omits 'crashed'
      omits 'went on'
      case $way,$vendor in
      missing_datatype,openmpi) [ $compiler = mpicc_abi ] || prints 'does not have that datatype' ;;
      missing_datatype,mpich) prints 'Invalid datatype' ;;
      fatal,mpich) prints 'Invalid MPI_Op' ;;
      esac
      rm rank-?.log
    done
  done
done

source=$top_srcdir/tests/provided/missing_datatype.c
succeeds mpicc -shared -fPIC -DAS_MODULE "$source" -o module.so
for way in BY_NAME BY_INTEGER BY_LOOKUP IN_MODULE; do
  succeeds mpicc -D$way "$source" -ldl -o missing_datatype
  exits nonzero job env MPITRAMPOLINE_LIB=openmpi ./missing_datatype
  prints 'size 8'
  prints 'does not have that datatype'
done
