#!/bin/bash
# The C examples print the right things on every wrapper.
set -euo pipefail
# shellcheck source=tests/job-environment.sh
. "${top_srcdir:?}/tests/job-environment.sh"
[[ -n $WRAPPERS ]] || exit 77

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$STAGE/bin/mpicc" "$top_srcdir/examples/hello.c" -o hello
"$STAGE/bin/mpicc" "$top_srcdir/examples/jacobi.c" -o jacobi -lm
"$STAGE/bin/mpicc" -shared -fPIC "$top_srcdir/examples/profiler.c" -o libprofiler.so

launch() { ${TEST_JOB_PREFIX-} timeout 60 "$STAGE/bin/mpiexec" "$@" | tee output; }
printed() { grep -q "$1" output || { echo "missing from the output: $1" && false; }; }

for wrapper in $WRAPPERS; do
  export MPITRAMPOLINE_LIB=$wrapper
  launch -n 2 ./hello
  printed 'mpi-trampoline'
  printed 'Hello from rank 0 of 2'
  printed 'Hello from rank 1 of 2'
  launch -n 2 env LD_PRELOAD=./libprofiler.so ./jacobi
  printed 'mean temperature 13.5390, last change 0.2325' # as on one rank, with no trampoline
  printed 'MPI_Isend  *400 calls'
  printed 'MPI_Waitall  *200 calls'
  printed 'MPI_Allreduce  *200 calls'
done
