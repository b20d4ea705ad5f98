#!/bin/sh
# What cannot work gets a message with the cause, and no rank runs.
# shellcheck source=tests/run-command/common.sh
. "${top_srcdir:?}/tests/run-command/common.sh"
succeeds cc "$here/host.c" -o host -ldl

# refused TEXT WRAPPER PROGRAM: by each rank, and by `check` beforehand
refused() {
  stops_with "$1" env MPITRAMPOLINE_LIB="$2" mpiexec -n 2 "$3"
  stops_with "$1" mpitrampoline run MPITRAMPOLINE_LIB="$2" "$3"
  one_message
  exits 1 env MPITRAMPOLINE_LIB="$2" mpitrampoline check "$3"
  prints 'cannot run' "$1"
}

native openmpi private -DUSES=ompi_comm_split
refused 'private uses ompi_comm_split, which is private to Open MPI' mpich ./private
two_ranks_run 'direct openmpi' mpiexec.openmpi -n 2 mpitrampoline run ./private

# A name like a vendor's is no fault where the program's own library defines it.
echo 'void MPIU_Helper(void) {}' >helper.c
succeeds cc -shared -fPIC helper.c -o libhelper.so
native openmpi helped -DUSES=MPIU_Helper ./libhelper.so
two_ranks_run mpich mpiexec.mpich -n 2 mpitrampoline run ./helped

native mpich ranks.o -c
impostor old/libmpi.so.20 libmpi.so.20 ranks.o
succeeds cc ranks.o old/libmpi.so.20 -o old_soname
refused 'old_soname needs libmpi.so.20, an MPI library of unknown interface' mpich ./old_soname
echo 'void PMPI_Init(void) {}' >>impostor.c
succeeds cc -shared -fPIC impostor.c -o libother_mpi.so
succeeds cc ranks.o "$scratch/libother_mpi.so" -o other_soname
refused 'libother_mpi.so is or statically contains an MPI library' mpich ./other_soname

# shellcheck disable=SC2046 # a list of words
succeeds cc -s ranks.o -o static -l:libmpich.a $(ldd "$(cc -print-file-name=libmpich.so)" | awk '/=>/ { print $3 }')
refused 'static has MPICH linked in statically' openmpi ./static
stops_with 'linked in statically' mpiexec.openmpi -n 2 mpitrampoline run env ./static
two_ranks_run mpich env MPITRAMPOLINE_LIB=mpich mpiexec -n 2 ./static

module mpich libmpich_module.so
module openmpi libopenmpi_module.so
native openmpi both -Wl,--no-as-needed "$scratch/libmpich_module.so"
for wrapper in mpich openmpi; do
  refused 'two interfaces in one process' $wrapper ./both
  stops_with 'libopenmpi_module.so was built for Open MPI, and ./libmpich_module.so for MPICH' \
    mpitrampoline run MPITRAMPOLINE_LIB=$wrapper ./host ./libopenmpi_module.so ./libmpich_module.so
done

module mpich libnewer.so -DUSES=MPI_Abi_get_version
set -- ./host ./libmpich_module.so ./libnewer.so
stops_with 'Set MPITRAMPOLINE_TRANSLATE=1' mpiexec.mpich -n 2 mpitrampoline run "$@"
two_ranks_run 'translated mpich' mpiexec.mpich -n 2 mpitrampoline run MPITRAMPOLINE_TRANSLATE=1 "$@"

native mpich program
stops_with 'each rank would run alone' mpiexec.openmpi -n 2 mpitrampoline run MPITRAMPOLINE_LIB=mpich ./program
stops_with "no wrapper is named 'typo'" mpitrampoline run MPITRAMPOLINE_LIB=typo ./program
stops_with 'cannot open the wrapper' mpitrampoline run MPITRAMPOLINE_LIB=./absent.so ./program
