#!/bin/sh
# Every large-count operation, through wrappers that take four million for INT_MAX.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?make check sets it}/tests/commands/common.sh"
need_debian_vendors

limit=-DCOUNT_LIMIT=4194303
for vendor in mpich openmpi; do
  succeeds env CFLAGS="-O0 $limit" mpitrampoline wrap small-$vendor --user --no-launch --mpicc mpicc.$vendor
done
succeeds env CFLAGS=$limit LARGE_TRANSFERS=all "$top_srcdir/tests/mpi/run" --prefix "$STAGE" --build programs \
  --wrapper small-mpich --wrapper small-openmpi large_collectives large_transfers

succeeds mpicc -D_GNU_SOURCE "$top_srcdir/tests/provided/many_ranks.c" -o many_ranks -ldl
succeeds job env MPITRAMPOLINE_LIB=small-openmpi mpiexec -n 4 ./many_ranks 2000000
prints 'rank 0 passed' 'rank 3 passed'
