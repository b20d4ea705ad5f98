#!/bin/sh
# Each way in which a program comes to its MPI leads to the chosen one.
# shellcheck source=tests/run-command/common.sh disable=SC2016
. "${top_srcdir:?}/tests/run-command/common.sh"
succeeds cc "$here/host.c" -o host -ldl

for built in mpich openmpi; do
  case $built in
  mpich) other=openmpi soname=libmpich.so.12 ;;
  *) other=mpich soname=libmpi.so.40 ;;
  esac
  native $built program
  two_ranks_run "translated $other" env MPITRAMPOLINE_LIB=$other mpiexec -n 2 ./program
  two_ranks_run "translated $other" mpiexec.$other -n 2 mpitrampoline run ./program
  two_ranks_run "translated $built" mpiexec.$built -n 2 mpitrampoline run MPITRAMPOLINE_TRANSLATE=1 ./program

  # AddressSanitizer calls dlopen in the trampoline's place.
  native $built sanitized -fsanitize=address
  two_ranks_run "translated $other" env ASAN_OPTIONS=detect_leaks=0 MPITRAMPOLINE_LIB=$other mpiexec -n 2 ./sanitized

  # DT_RPATH comes before all else in the dynamic linker's search.
  impostor "$scratch/private lib/$soname" $soname program
  native $built with_rpath -Wl,--disable-new-dtags,-rpath,"$scratch/private lib"
  exits nonzero ./with_rpath
  two_ranks_run "translated $built" mpiexec.$built -n 2 mpitrampoline run ./with_rpath
  two_ranks_run "direct $built" mpiexec.$built -n 2 mpitrampoline run ./program
  two_ranks_run "translated $other" mpiexec.$other -n 2 mpitrampoline run ./with_rpath

  # Neither vendor has this function of MPI 5.0, and only a library of the program's uses it.
  module $built libnewer.so -DUSES=MPI_Abi_get_version
  succeeds cc -o indirect ./libnewer.so -Wl,--allow-shlib-undefined
  two_ranks_run "translated $built" env MPITRAMPOLINE_LIB=$built mpiexec -n 2 ./indirect

  module $built module.so
  script 'my job' 'exec ./host ./module.so'
  two_ranks_run "translated $other" env MPITRAMPOLINE_LIB=$other mpiexec -n 2 './my job'
  two_ranks_run "direct $built" mpiexec.$built -n 2 mpitrampoline run ./host $soname ./module.so
  succeeds job env MPITRAMPOLINE_LIB=$built mpitrampoline run ./host MPITRAMPOLINE_LIB=$other ./module.so
  prints "rank 0 of 1: translated $other"

  # A module for another MPI of the family may be followed by one that uses more of it.
  echo 'void PMPI_Abi_get_version(void) {}' >>impostor.c
  succeeds cc -shared -fPIC impostor.c -o "private lib/$soname" -Wl,-soname,$soname
  module $built first.so -Wl,-rpath,"$scratch/private lib"
  two_ranks_run "translated $built" mpiexec.$built -n 2 mpitrampoline run ./host ./first.so ./libnewer.so

  has_fortran || continue
  succeeds mpif90.$built "$here/ranks.f90" -o fortran
  for vendor in $built $other; do
    two_ranks_run "Fortran on $vendor" env MPITRAMPOLINE_LIB="$vendor" mpiexec -n 2 ./fortran
  done
done

# Another MPI's library for the standard ABI comes first on the path.
succeeds mpicc_abi -c "$here/ranks.c"
for soname in libmpi_abi.so.0 libmpi_abi.so.1; do
  impostor "$scratch/abi/$soname" $soname ranks.o
  succeeds cc ranks.o "abi/$soname" -o standard -Wl,--disable-new-dtags,-rpath,"$scratch/abi"
  two_ranks_run openmpi env MPITRAMPOLINE_LIB=openmpi mpiexec -n 2 ./standard
  two_ranks_run mpich mpiexec.mpich -n 2 mpitrampoline run ./standard
done
