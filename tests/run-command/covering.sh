#!/bin/sh
# Our mpiexec covers every rank, whatever the arguments. A rank that escapes stops the job.
# shellcheck source=tests/run-command/common.sh disable=SC2016
. "${top_srcdir:?}/tests/run-command/common.sh"

succeeds mpicc "$here/ranks.c" -o ours
mkdir elsewhere
for vendor in mpich openmpi; do
  case $vendor in mpich) built=openmpi ;; *) built=mpich ;; esac
  export MPITRAMPOLINE_LIB=$vendor
  native $built theirs
  cp theirs elsewhere/ours
  script starts-theirs 'exec ./theirs'
  echo '-n 2 ./theirs' >programs
  # covered ARGUMENT...
  covered() { two_ranks_run "translated $vendor" mpiexec "$@"; }
  covered -n 2 ./starts-theirs ./ours
  covered -n 2 -wdir elsewhere ./ours
  covered --app programs
  covered -n 2 -genvlist HOME ./theirs
  [ $vendor = mpich ] || covered -n 2 -path "$scratch" theirs
  [ $vendor = openmpi ] || covered -genvnone -n 2 ./theirs
  [ $vendor = openmpi ] || covered -profile -n 2 ./starts-theirs
  (export OMPI_MCA_mca_base_env_list='A=1;HOME' && covered -n 2 ./theirs)
  succeeds job mpiexec -n 1 sha1sum ./theirs /usr/bin/ompi_info

  exits nonzero job mpiexec -n 2 env -u LD_AUDIT ./theirs
  omits 'rank 0 of'
  # The trap does not reach a job that a rank starts.
  script nested "exec env MPITRAMPOLINE_LIB=$built mpiexec.$built -n 2 ./theirs"
  [ $vendor = openmpi ] || two_ranks_run "direct $built" mpiexec -n 1 ./nested

  # Both families' variables are set, and the launcher is still known for what it is.
  succeeds job mpiexec.$vendor -n 2 mpitrampoline run sh -c \
    'echo $PMI_RANK$PMI_SIZE$MPI_LOCALRANKID$MPI_LOCALNRANKS:$OMPI_COMM_WORLD_RANK$OMPI_COMM_WORLD_SIZE$OMPI_COMM_WORLD_LOCAL_RANK$OMPI_COMM_WORLD_LOCAL_SIZE'
  prints 0202:0202 1212:1212
  two_ranks_run $vendor env -u MPITRAMPOLINE_LIB mpiexec.$vendor -n 2 mpitrampoline run ./ours
done

succeeds env SLURM_STEP_NUM_TASKS=14 SLURM_PROCID=13 SLURM_LOCALID=1 SLURM_NODEID=3 \
  'SLURM_STEP_TASKS_PER_NODE=4(x3),2' mpitrampoline run sh -c \
  'echo $OMPI_COMM_WORLD_RANK $PMI_SIZE $MPI_LOCALRANKID $OMPI_COMM_WORLD_LOCAL_SIZE'
prints_exactly '13 14 1 2'
