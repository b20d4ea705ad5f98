#!/bin/sh
# What needs no other MPI runs as usual.
# shellcheck source=tests/run-command/common.sh disable=SC2016
. "${top_srcdir:?}/tests/run-command/common.sh"

succeeds env MPITRAMPOLINE_LIB=none mpitrampoline run printf '[%s]' '' 'a b' --help '$x' A=1
prints_exactly '[][a b][--help][$x][A=1]'
exits 42 mpitrampoline run sh -c 'exit 42'
succeeds mpitrampoline run MPITRAMPOLINE_LIB='a b' -- printenv MPITRAMPOLINE_LIB && prints_exactly 'a b'
succeeds mpitrampoline run mpitrampoline run printenv LD_AUDIT
prints_exactly "$STAGE/lib/libtrampoline_audit.so"
script 'my script' 'echo "<$1>"'
succeeds mpitrampoline run 'my script' x && prints_exactly '<x>'

exits 127 mpitrampoline run ./absent && prints 'mpitrampoline: cannot run ./absent'
exits 126 mpitrampoline run "$here/ranks.c"
exits 126 mpitrampoline run "$scratch"
exits 2 mpitrampoline run && prints 'needs a program'
exits 2 mpitrampoline run -n 2 true && prints "unexpected argument '-n'"
succeeds mpitrampoline run --help && prints Usage:

# Under an audit module glibc has no room for such a library, unless it is told beforehand.
echo '__thread char big[100000] __attribute__((tls_model("initial-exec"))); char *at(void) { return big; }' >big.c
succeeds cc -shared -fPIC big.c -o libbig.so
script preloaded 'printf "[%s]" "$0" "$@"'
succeeds mpitrampoline run env LD_PRELOAD=./libbig.so ./preloaded '' 'a b'
prints_exactly '[./preloaded][][a b]'

# A damaged program among the arguments is the launcher's business.
head -c 3000 "$STAGE/bin/mpiexec" >damaged && chmod +x damaged
succeeds env MPITRAMPOLINE_MPIEXEC=true MPITRAMPOLINE_LIB=mpich mpiexec ./damaged

succeeds mpicc "$here/ranks.c" -o ours
succeeds mpicc_abi "$here/ranks.c" -o ours_abi
two_ranks_run mpich mpiexec.mpich -n 2 mpitrampoline run ./ours
two_ranks_run openmpi mpiexec.openmpi -n 2 mpitrampoline run ./ours_abi

# A program of ours starts without the audit module.
printf '#include <mpi.h>\n#include <stdlib.h>\nint main(void) { return !MPI_COMM_WORLD || getenv("LD_AUDIT"); }' >plain.c
succeeds mpicc plain.c -o plain
for vendor in mpich openmpi; do
  export MPITRAMPOLINE_LIB=$vendor
  succeeds job mpiexec -n 1 ./plain
  succeeds job mpiexec -n 1 printenv LD_AUDIT
  succeeds job env MPITRAMPOLINE_AUTO_RUN=0 mpiexec -n 1 sh -c 'echo "<${LD_AUDIT:-}>"' && prints '<>'
done
