#!/bin/sh
# Two tools, built once, each see every call once, in any program and on any MPI.
# shellcheck source=tests/commands/common.sh disable=SC2016
. "${top_srcdir:?}/tests/commands/common.sh"
here=$top_srcdir/tests/tools
need_debian_vendors

for name in upper lower; do
  succeeds mpicc -shared -fPIC -DNAME="\"$name\"" "$here/counting_tool.c" -o "$name tool.so"
done
programs=
for compiler in mpicc mpicc_abi mpicc.mpich mpicc.openmpi; do
  succeeds $compiler -w -pthread "$here/known_calls.c" -o "by-$compiler"
  programs="$programs by-$compiler"
done
for compiler in mpifort mpifort.mpich mpifort.openmpi; do
  has_fortran || break
  for binding in 77 90 8; do
    succeeds $compiler -w -DBINDING=$binding "$here/known_calls.F90" -o "by-$compiler-$binding"
    programs="$programs by-$compiler-$binding"
  done
done

export MPITRAMPOLINE_TOOL="$scratch/upper tool.so:./lower tool.so"
for vendor in mpich openmpi; do
  for program in $programs; do
    succeeds job env MPITRAMPOLINE_LIB=$vendor mpiexec -n 2 "./$program"
    [ "$(grep -c ': 5 sends, 5 receives, 5 waits, 0 queries, 0 misread' output)" = 4 ] || fail 'the counts are wrong'
    grep -m 1 'sees the first' output | grep -q upper || fail 'the order is wrong'
  done
done

export MPITRAMPOLINE_LIB=mpich
succeeds job env MPITRAMPOLINE_PROFILE=1 MPITRAMPOLINE_STUCK=60 mpiexec -n 2 ./by-mpicc.openmpi
prints 'lower: 5 sends, 5 receives, 5 waits, 0 queries' 'MPI profile of 2 of 2 ranks'

# The functions are in a library of the tool's, which has constant handles.
echo 'int unused;' >empty.c
succeeds mpicc_abi -c -fPIC "$here/counting_tool.c" -o constant.o
for linker in mpicc_abi mpicc; do
  succeeds $linker -shared constant.o -o libconstant.so
  succeeds mpicc -shared -fPIC empty.c -Wl,--no-as-needed,-rpath,'$ORIGIN' -L. -lconstant -o outer.so
  for program in by-mpicc by-mpicc.openmpi; do
    succeeds job env MPITRAMPOLINE_TOOL="./upper tool.so:./outer.so" mpiexec -n 2 ./$program
    [ "$(grep -c ': 5 sends, 5 receives, 5 waits, 0 queries, 0 misread' output)" = 4 ] || fail 'the counts are wrong'
  done
done

# refuses TEXT TOOL
refuses() { exits 1 env MPITRAMPOLINE_TOOL="$2" ./by-mpicc && prints "$1" 'built with our mpicc'; }
succeeds mpicc.mpich -shared -fPIC "$here/counting_tool.c" -o native.so
echo '#include <mpi.h>
MPI_Comm world(void) { return MPI_COMM_WORLD; }' >plain.c
succeeds mpicc -shared -fPIC plain.c -o plain.so
refuses 'cannot load the tool' ./absent.so
refuses 'cannot load the tool' ./plain.c
refuses 'was not built with' ./native.so
refuses 'defines no MPI function' ./plain.so
