#!/bin/sh
# Spawned children get their parent's MPI, though the launcher knows nothing of us.
# Debian's MPICH cannot spawn. To try one of its family that can, give the path of its wrapper and
# of its launcher as arguments.
# shellcheck source=tests/run-command/common.sh
. "${top_srcdir:?}/tests/run-command/common.sh"
if [ $# = 0 ]; then
  vendor=openmpi other=mpich wrapper=openmpi launcher=mpiexec.openmpi
else
  vendor=mpich other=openmpi wrapper=$1 launcher=$2
fi

native $vendor direct -fno-plt
native $other translated
mkdir elsewhere
cp translated elsewhere/child
set -- job "$launcher" -n 2 mpitrampoline run MPITRAMPOLINE_LIB="$wrapper"

succeeds "$@" ./direct one ./translated
prints "rank 0 of 2: direct $vendor" "child 0 of 1: translated $vendor [a=b]"
succeeds "$@" ./translated two ./translated
prints "child 0 of 2: translated $vendor []" "child 1 of 2: translated $vendor []"
succeeds "$@" ./translated one child path "$scratch/elsewhere"
prints "child 0 of 1: translated $vendor"
succeeds "$@" MPITRAMPOLINE_TRANSLATE=1 ./direct one ../direct wdir "$scratch/elsewhere"
prints "child 0 of 1: translated $vendor"
succeeds job env MPITRAMPOLINE_LIB="$wrapper" mpiexec -n 2 ./translated one ./translated
prints "child 0 of 1: translated $vendor"
