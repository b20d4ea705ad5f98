#!/bin/sh
# Jobs across two hosts, over TCP, with each vendor's launcher and ours.
# shellcheck source=tests/commands/cluster.sh
. "${top_srcdir:?}/tests/commands/cluster.sh"
need_debian_vendors

# crosses VENDOR COMMAND...: exchange.c runs on both hosts, and its data go through the cable.
crosses() {
  before=$(bytes_sent)
  two_ranks_run "$@"
  prints 'on first' 'on second'
  [ $(($(bytes_sent) - before)) -gt 1048576 ] || fail 'the data took another way'
}

mkfifo meeting
succeeds mpicc "$here/exchange.c" -o late
succeeds mpicc_abi "$here/exchange.c" -o constant
for program in ./late ./constant; do
  crosses MPICH mpiexec.mpich -hosts first,second -n 2 $program
  crosses 'Open MPI' mpiexec.openmpi -H first,second -n 2 $program
  crosses MPICH env MPITRAMPOLINE_LIB=mpich mpiexec -H first,second -n 2 $program
  crosses 'Open MPI' env MPITRAMPOLINE_LIB=openmpi mpiexec -hosts first,second -n 2 $program
done

# Binaries of the other family. The second host inherits nothing but what the launcher sends.
succeeds mpicc.mpich "$here/exchange.c" -o for-mpich
succeeds mpicc.openmpi "$here/exchange.c" -o for-openmpi
run=$STAGE/bin/mpitrampoline
crosses MPICH mpiexec.mpich -hosts first,second -n 2 "$run" run ./for-openmpi
crosses 'Open MPI' mpiexec.openmpi -H first,second -n 2 "$run" run ./for-mpich
crosses MPICH env MPITRAMPOLINE_LIB=mpich mpiexec -H first,second -n 2 ./for-openmpi
crosses 'Open MPI' env MPITRAMPOLINE_LIB=openmpi mpiexec -H first,second -n 1 ./late : -n 1 ./for-mpich
