#!/bin/sh
# tests/mpi/ordinary_values.c gives one result on both native MPIs and through each interface.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
need_debian_vendors

same_digests() {
  succeeds job "$@"
  prints 'rank 0 passed' 'rank 1 passed'
  grep '^digest' output | sort >digests
  [ -f expected ] || cp digests expected
  [ "$(wc -l <digests)" = 2 ] || fail 'a digest is missing'
  cmp expected digests || fail 'the digests differ'
}

for compiler in mpicc.mpich mpicc.openmpi mpicc; do
  succeeds $compiler -D_GNU_SOURCE "$top_srcdir/tests/mpi/ordinary_values.c" -o $compiler -ldl
done
for vendor in mpich openmpi; do same_digests mpiexec.$vendor -n 2 ./mpicc.$vendor; done
for vendor in mpich openmpi; do
  for program in mpicc.mpich mpicc.openmpi mpicc; do
    same_digests env MPITRAMPOLINE_LIB=$vendor MPITRAMPOLINE_TRANSLATE=1 mpiexec -n 2 ./$program
  done
done
