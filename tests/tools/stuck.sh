#!/bin/sh
# Real deadlocks are named, once, and the job goes on hanging.
# shellcheck source=tests/commands/common.sh disable=SC2016
. "${top_srcdir:?}/tests/commands/common.sh"
here=$top_srcdir/tests/tools
need_debian_vendors

# hangs WAY LINE-OF-RANK-0 LINE-OF-RANK-1: the test ends the job once both ranks have spoken of it
hangs() {
  echo "+ $compiler on $vendor: $1"
  : >output
  MPITRAMPOLINE_STUCK=0.3 timeout -k 5 60 mpiexec -n 2 ./deadlocks "$1" >output 2>&1 <>.input &
  launcher=$!
  until grep -qF -- "$2" output && grep -qF -- "$3" output; do
    kill -0 $launcher || fail "the job has ended without: $2; $3"
    sleep 0.1
  done
  kill $launcher
  wait $launcher || :
  prints "rank 0 on $(hostname): 0.3 s in $2" "rank 1 on $(hostname): 0.3 s in $3"
  [ "$(grep -cF -- "$2" output)" = 1 ] || fail 'a call is reported twice'
}

pending() { printf 'MPI_Irecv(source MPI_ANY_SOURCE, tag %s, MPI_COMM_WORLD)' "$1"; }

for pair in mpicc:mpich mpicc:openmpi mpicc.openmpi:mpich mpicc.mpich:openmpi; do
  compiler=${pair%:*} vendor=${pair#*:}
  export MPITRAMPOLINE_LIB="$vendor"
  succeeds "$compiler" -w "$here/deadlocks.c" -o deadlocks
  hangs tag 'MPI_Recv(source 1, tag 4711, MPI_COMM_WORLD), from wrong_tag (deadlocks)' \
    'MPI_Barrier(MPI_COMM_WORLD), from wrong_tag (deadlocks)'
  hangs collective 'MPI_Bcast(root 1, rows), from missing_collective' 'MPI_Allreduce(MPI_COMM_WORLD)'
  hangs requests "MPI_Wait($(pending 2)), from unmatched_requests" \
    "MPI_Waitall($(pending 0), $(pending 1), $(pending 2), $(pending 3), and 2 more)"
done

succeeds job env MPITRAMPOLINE_STUCK=60 mpiexec -n 2 ./deadlocks none && omits ' s in '
exits 1 env MPITRAMPOLINE_STUCK=soon mpitrampoline run ./deadlocks none && prints 'a number of seconds'
