#!/bin/sh
# MPI_ERRORS_ABORT reports the error and ends the job, on two vendors that cannot do so themselves.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?make check sets it}/tests/commands/common.sh"
need_debian_vendors

succeeds mpicc "$top_srcdir/tests/provided/aborts.c" -o aborts
for vendor in mpich openmpi; do
  for object in comm win file; do
    # As a singleton: a launcher may drop the last output of a job that aborts.
    exits nonzero job env MPITRAMPOLINE_LIB=$vendor ./aborts $object
    prints "MPI_ERRORS_ABORT: "
    omits survived
  done
  exits nonzero job env MPITRAMPOLINE_LIB=$vendor ./aborts session
  prints "MPI_Group_from_session_pset: "
  omits survived
done
