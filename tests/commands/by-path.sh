#!/bin/sh
# An MPI is named by its library or its prefix, where there is no compiler.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
need_debian_vendors

succeeds mpicc "$here/report.c" -o ours
succeeds mpicc.mpich "$here/report.c" -o theirs
system=$(dirname "$(realpath "$(cc -print-file-name=libmpich.so.12)")")
printf 'int PMPI_Init(void) { return 0; }\n' >unknown.c
succeeds cc -shared -fPIC unknown.c -o libunknown.so
mkdir tools 'my prefix' 'my prefix/lib' 'my prefix/bin' empty
for tool in cc gcc c++ make as ld; do script tools/$tool 'exit 99'; done
PATH=$scratch/tools:$PATH

for vendor in mpich openmpi; do
  case $vendor in
  mpich) library=$system/libmpich.so.12 title=MPICH ;;
  *) library=$system/libmpi.so.40 title='Open MPI' ;;
  esac
  two_ranks_run "$title" env MPITRAMPOLINE_LIB="$library" mpiexec -n 2 ./ours
  two_ranks_run "$title" env MPITRAMPOLINE_LIB="$library" mpiexec -n 2 ./theirs
  two_ranks_run "$title" env MPITRAMPOLINE_LIB="$library" mpiexec.$vendor -n 2 ./ours
  [ -z "$(ls -A "$HOME")" ] || [ $vendor = openmpi ] || fail 'something was written'
  succeeds mpitrampoline info --functions $vendor && mv output compiled
  succeeds mpitrampoline info --functions "$library" && prints_exactly "$(cat compiled)"

  succeeds job mpitrampoline wrap named-$vendor --user --library "$library"
  prints 'works' "/usr/bin/mpiexec.$vendor"
  two_ranks_run "$title" env MPITRAMPOLINE_LIB=named-$vendor mpiexec -n 2 ./ours
done
exits nonzero job env MPITRAMPOLINE_LIB="$system/libmpich.so.12" mpiexec.openmpi -n 2 ./ours
prints 'each rank would run alone'

cp "$system/libmpich.so.12" 'my prefix/lib/libmpi.so.12'
ln -s /usr/bin/mpiexec.mpich 'my prefix/bin/mpiexec'
ln -s /usr/bin/hydra_pmi_proxy 'my prefix/bin'
two_ranks_run MPICH env MPITRAMPOLINE_LIB='./my prefix' mpiexec -H localhost:2 -n 2 ./ours

# refuses TEXT PATH
refuses() { exits 1 env MPITRAMPOLINE_LIB="$2" ./ours && prints "$1"; }
refuses 'holds several MPIs' /usr
refuses 'no MPI library in its lib' ./empty
refuses 'an MPI library of unknown interface' ./libunknown.so
refuses 'no MPI library either' "$system/libm.so.6"
refuses "is mpi-trampoline's own" "$STAGE/lib/libmpi_abi.so.1"
printf '\377' | dd of='my prefix/lib/libmpi.so.12' bs=1 seek=18 conv=notrunc
refuses 'for another processor' './my prefix'
refuses 'for another processor' './my prefix/lib/libmpi.so.12'
