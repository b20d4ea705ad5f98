#!/bin/sh
# One binary under the real launchers.
# shellcheck source=tests/commands/common.sh disable=SC2016
. "${top_srcdir:?}/tests/commands/common.sh"
need_debian_vendors

succeeds mpicc "$here/report.c" -o report

two_ranks_run MPICH mpiexec.mpich -n 2 ./report
two_ranks_run 'Open MPI' mpiexec.openmpi -n 2 sh -c './report; exit'
two_ranks_run MPICH env MPITRAMPOLINE_LIB=mpich mpiexec -n 2 ./report
two_ranks_run 'Open MPI' env MPITRAMPOLINE_MPIEXEC=mpiexec.openmpi mpiexec -n 2 ./report
exits 3 job env MPITRAMPOLINE_LIB=mpich mpiexec -n 1 sh -c 'exit 3'

exits nonzero job env MPITRAMPOLINE_LIB=openmpi mpiexec.mpich -n 2 sh -c './report; exit'
prints hydra_pmi_proxy openmpi/libwrapper.so && omits 'rank 0 of'
exits nonzero job env MPITRAMPOLINE_LIB=mpich mpiexec.openmpi -n 2 ./report
prints orterun mpich/libwrapper.so && omits 'rank 0 of'
succeeds job env MPITRAMPOLINE_LIB=mpich MPITRAMPOLINE_CHECK_LAUNCHER=0 mpiexec.openmpi -n 2 ./report
prints 'rank 0 of 1'

# A rank may run a program that uses another MPI.
two_ranks_run 'Open MPI' mpiexec.openmpi -n 2 ./report env MPITRAMPOLINE_LIB=mpich ./report
prints 'rank 0 of 1' MPICH
# The inner of two launchers counts.
two_ranks_run MPICH mpiexec.openmpi -n 1 mpiexec.mpich -n 2 ./report

# Of two MPIs with the same kind of launcher, the one whose launcher it is wins.
mkdir hydra
cp /usr/bin/mpiexec.hydra /usr/bin/hydra_pmi_proxy hydra
user_wrapper second mpich "launcher = $scratch/hydra/mpiexec.hydra" 'started_by = hydra'
succeeds job hydra/mpiexec.hydra -n 1 mpitrampoline info && prints second/libwrapper.so
succeeds job mpiexec.mpich -n 1 mpitrampoline info && prints mpich/libwrapper.so
user_wrapper second mpich 'launcher = /usr/bin/mpiexec.mpich' 'started_by = hydra'
exits nonzero job mpiexec.mpich -n 2 ./report && prints 'several wrappers (mpich, second)'

# The other host is this one, behind an "ssh" that drops the environment as the real one does.
# With two wrappers for each launcher, only the forwarded choice lets a rank start.
user_wrapper third openmpi 'launcher = /usr/bin/mpiexec.openmpi' 'started_by = orte'
script ssh 'while [ "${1#-}" != "$1" ]; do shift; done' shift \
  "touch '$scratch/ssh-was-used'" 'exec env -i PATH=/usr/bin:/bin HOME="$HOME" sh -c "$*"'
through_ssh() {
  two_ranks_run "$@"
  rm ssh-was-used || fail 'the launcher did not use ssh'
}
through_ssh MPICH env MPITRAMPOLINE_LIB=second MPITRAMPOLINE_VERBOSE=1 mpiexec \
  -launcher ssh -launcher-exec "$scratch/ssh" -hosts 127.0.0.2 -n 2 ./report
prints second/libwrapper.so
through_ssh 'Open MPI' env MPITRAMPOLINE_LIB=third MPITRAMPOLINE_VERBOSE=1 mpiexec \
  --mca plm_rsh_agent "$scratch/ssh" --host 127.0.0.2:3 -x FOO=1 -n 1 ./report : -n 1 ./report
prints third/libwrapper.so
through_ssh 'Open MPI' env MPITRAMPOLINE_LIB=third mpiexec \
  --mca plm_rsh_agent "$scratch/ssh" --host 127.0.0.2:3 -n 2 ./report spawn
prints 'child 0 of 1'

# The wrapper's path is not text for the other host's shell.
mv "$user_wrappers/third" 'a $path `x` "y"'
through_ssh 'Open MPI' env MPITRAMPOLINE_LIB='a $path `x` "y"/libwrapper.so' MPITRAMPOLINE_VERBOSE=1 \
  mpiexec --mca plm_rsh_agent "$scratch/ssh" --host 127.0.0.2:2 -n 2 ./report
prints 'a $path `x` "y"/libwrapper.so'
