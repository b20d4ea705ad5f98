#!/bin/sh
# Which wrapper is chosen and why, with launchers that only their variables stand for.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
need_debian_vendors

site=$STAGE/lib/trampoline
hydra='MPI_LOCALNRANKS=2 PMI_FD=5'
intel="$hydra I_MPI_HYDRA_UUID=1"
orte='OMPI_COMM_WORLD_SIZE=2 PMIX_RANK=0'
prrte="$orte PRTE_LAUNCHED=1"
srun='SLURM_JOB_ID=1 SLURM_STEP_NUM_TASKS=2'

# shellcheck disable=SC2086 # $1 is a list of settings
info_with() { job env $1 mpitrampoline info; }
# chooses FOLDER SETTINGS
chooses() { succeeds info_with "$2" && prints "wrapper:   $1/libwrapper.so"; }
# refuses SETTINGS TEXT...
refuses() {
  exits 1 info_with "$1"
  shift
  prints "$@"
}

succeeds mpitrampoline default --user mpich
succeeds mpitrampoline list && prints "* mpich    $site/mpich/libwrapper.so (default)" '  openmpi  '
chooses "$site/mpich" '' && prints 'the default' 'vendor:    MPICH' 'library:   /' \
  'launcher:  /usr/bin/mpiexec.mpich' 'GPU:       CUDA no'
chooses "$site/mpich" MPITRAMPOLINE_LIB=
chooses "$site/openmpi" MPITRAMPOLINE_LIB=openmpi && prints 'Open MPI' unsupported: MPI_T_event_read
chooses "$site/openmpi" "MPITRAMPOLINE_LIB=$site/openmpi/libwrapper.so"
refuses MPITRAMPOLINE_LIB=opnmpi "no wrapper is named 'opnmpi'" 'mpich, openmpi'
refuses MPITRAMPOLINE_LIB=libwrapper.so "$scratch/libwrapper.so: No such file"
succeeds mpitrampoline info --functions openmpi
prints 'MPI_Send native' 'MPI_Send_c provided' 'MPI_T_event_read unsupported' && omits wrapper:
# The summary counts what the list names.
mv output functions
count() { grep -c " $1\$" functions; }
succeeds mpitrampoline info openmpi
prints "$(count native) native, $(count amended) amended, $(count provided) provided by the wrapper, $(count unsupported) unsupported"
exits 1 grep -Ev '^MPIX?_\w+ (native|amended|provided|unsupported)$' functions

chooses "$site/openmpi" "$orte" && prints 'matches the launcher'
chooses "$site/openmpi" "$srun PMIX_RANK=0"
chooses "$site/mpich" "$srun PMI_FD=5"
chooses "$site/mpich" "$intel"
chooses "$site/openmpi" "$srun $orte"
refuses "$srun" 'srun without' "$site/mpich" 'srun --mpi=pmi2'
refuses "$prrte MPITRAMPOLINE_LIB=openmpi" 'Open MPI 5' "$site/openmpi"
refuses "$hydra MPITRAMPOLINE_LIB=openmpi" Hydra "$site/openmpi" /usr/bin/mpiexec.openmpi
refuses "$orte MPITRAMPOLINE_LIB=mpich" 'Open MPI 4' "$site/mpich" MPITRAMPOLINE_CHECK_LAUNCHER=0
chooses "$site/mpich" "$orte MPITRAMPOLINE_LIB=mpich MPITRAMPOLINE_CHECK_LAUNCHER=0"
# A batch script, and a step of one task.
chooses "$site/mpich" 'SLURM_JOB_ID=1 SLURM_NTASKS=8 SLURM_PROCID=0'
chooses "$site/mpich" 'SLURM_JOB_ID=1 SLURM_STEP_NUM_TASKS=1 PMIX_RANK=0'

# Several wrappers of one family.
user_wrapper intel mpich 'started_by = intel-hydra hydra srun-pmi2'
user_wrapper five openmpi 'started_by = prrte orte srun-pmix'
chooses "$user_wrappers/intel" "$intel"
chooses "$site/mpich" "$hydra"
chooses "$user_wrappers/five" "$prrte"
chooses "$site/openmpi" "$orte"
chooses "$user_wrappers/intel" "$srun I_MPI_PMI_LIBRARY=libpmi2.so"
refuses "$srun PMI_FD=5" 'several wrappers (intel, mpich)' MPITRAMPOLINE_LIB

# A wrapper without settings is refused only by a launcher of the other family.
cp "$site/mpich/libwrapper.so" .
chooses "$scratch" "$srun MPITRAMPOLINE_LIB=libwrapper.so" && prints 'none recorded'
refuses "$orte MPITRAMPOLINE_LIB=./libwrapper.so" 'mpich family'

# The user's wrappers and default come first.
user_wrapper openmpi openmpi
succeeds mpitrampoline default openmpi
chooses "$user_wrappers/openmpi" ''
chooses "$site/openmpi" "XDG_DATA_HOME=$scratch/empty MPITRAMPOLINE_LIB=openmpi"
chooses "$user_wrappers/openmpi" XDG_DATA_HOME=relative
exits 1 mpitrampoline default nothing && prints 'five, intel, mpich, openmpi'
exits 1 mpitrampoline default --site five && prints 'only yours'
succeeds mpitrampoline default five
rm -r "$user_wrappers/five"
refuses '' "the default wrapper 'five'" 'is not installed'

succeeds mpitrampoline --help && prints wrap list info default
exits 2 mpitrampoline && prints Usage:
exits 2 mpitrampoline lst && prints "unexpected argument 'lst'"
exits 2 mpitrampoline info a b
exits 1 sh -c 'mpitrampoline --version >/dev/full'
