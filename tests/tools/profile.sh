#!/bin/sh
# The profile has the counts of a program whose calls are known.
# shellcheck source=tests/commands/common.sh disable=SC2016
. "${top_srcdir:?}/tests/commands/common.sh"
here=$top_srcdir/tests/tools
need_debian_vendors

# has FUNCTION CALLS BYTES: each is least, greatest and total
has() {
  python3 -c 'import json, sys
found = json.load(open("my profile.json"))["functions"][sys.argv[1]]
print(*(",".join(str(found[what][key]) for key in ("least", "greatest", "total")) for what in ("calls", "bytes")))' \
    "$1" >output
  prints_exactly "$2 $3"
}

for compiler in mpicc mpicc.mpich; do
  succeeds $compiler -w -pthread "$here/known_calls.c" -o program
  for vendor in mpich openmpi; do
    export MPITRAMPOLINE_LIB=$vendor
    rm -f 'my profile.json'
    succeeds job env MPITRAMPOLINE_PROFILE='my profile.json' mpiexec -n 2 ./program threads
    has MPI_Send 5,5,10 20,40,60
    has MPI_Irecv 5,5,10 40,40,80
    has MPI_Allreduce 1,1,2 12,12,24
    has MPI_Scatterv 1,1,2 0,20,20
    has MPI_Comm_rank 12001,12001,24002 0,0,0

    succeeds job env MPITRAMPOLINE_PROFILE=1 mpiexec.$vendor -n 2 mpitrampoline run ./program
    [ "$(grep -c 'MPI profile of' output)" = 1 ] || fail 'there is not one table'
    prints '2 of 2 ranks' 'All of MPI' '#'
    grep -qE '^MPI_Send +5 +5 +5 +20 +30 +40 ' output || fail 'the row of MPI_Send is wrong'

    succeeds job mpiexec -n 1 ./program : -n 1 -env MPITRAMPOLINE_PROFILE 1 ./program
    prints '1 of 2 ranks'
  done
done
[ -z "$(find . -name '.mpitrampoline-*')" ] || fail 'a file is left'
exits 1 env MPITRAMPOLINE_PROFILE=absent/profile.json mpitrampoline run ./program
prints 'cannot write the profile'
