#!/bin/sh
# mixed-job.sh [MPICC MPIEXEC WRAPPER]
# One job has ranks of ours and native ones, with no setting. The default is Debian's two MPIs.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?make check sets it}/tests/commands/common.sh"

check_vendor() {
  succeeds "$1" "$top_srcdir/tests/provided/sum.c" -o native
  for ours in 0 1 '[02]' '[12]'; do
    script choose "case \${PMI_RANK:-\$OMPI_COMM_WORLD_RANK} in $ours) exec ./ours ;; esac" 'exec ./native'
    succeeds job env MPITRAMPOLINE_LIB="$3" "$2" -n 3 ./choose
    prints 'sum 3'
  done
}

succeeds mpicc "$top_srcdir/tests/provided/sum.c" -o ours
if [ $# -gt 0 ]; then
  check_vendor "$@"
else
  need_debian_vendors
  for vendor in mpich openmpi; do check_vendor mpicc.$vendor mpiexec.$vendor $vendor; done
fi
