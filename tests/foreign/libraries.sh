#!/bin/sh
# Compares the installed interfaces with Debian's two MPIs, and runs what those have built.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
here=$top_srcdir/tests/foreign
need_debian_vendors
export LC_ALL=C

# The files behind the sonames in the folder of our interface $1, as the system has them.
vendor_libraries() {
  for file in "$STAGE/lib/trampoline-abi/$1"/*; do
    PATH=$PATH:/sbin ldconfig -p | awk -v name="${file##*/}" '$1 == name && name !~ /cxx|^libmpi.so.(0|12)$/ { print $NF }'
  done
}

# Prints NAME SIZE, the size for variables only.
exports() { xargs -d '\n' nm -DSP --defined-only | awk 'NF > 2 { print $1, $2 ~ /[BDR]/ ? $4 : "" }' | sort -u; }

has_the_vendors_symbols() {
  vendor_libraries "$1" | exports | grep -E -f "$here/public-symbols" | grep -vE -f "$here/absent-symbols" >theirs
  [ "$(wc -l <theirs)" -gt 4000 ] || fail "too few symbols of $1 were found"
  printf '%s\n' "$STAGE/lib/trampoline-abi/$1"/* | exports >ours
  comm -23 theirs ours >output
  [ ! -s output ] || fail "these symbols of $1 are missing, or have another size"
}

has_the_vendors_values() {
  "mpicc.$1" -E -dD -include mpi.h - </dev/null | grep -v 'REMOVED' | grep -ow 'MPI\w*' >known
  awk -f "$here/values.awk" known "$top_srcdir/trampoline/foreign/$1.txt" >values.c
  succeeds "mpicc.$1" -w values.c -o values
  succeeds job ./values
  prints 'all agree'
}

# across BUILT-FOR VENDOR [SETTING]... PROGRAM
across() {
  folder=$STAGE/lib/trampoline-abi/$1 vendor=$2
  shift 2
  succeeds job "mpiexec.$vendor" -n 2 env MPITRAMPOLINE_LIB="$vendor" LD_LIBRARY_PATH="$folder" "$@"
  prints 'rank 0 passed' 'rank 1 passed'
}

for pair in mpich:openmpi openmpi:mpich; do
  built_for=${pair%:*} other=${pair#*:}
  has_the_vendors_symbols "$built_for"
  has_the_vendors_values "$built_for"

  succeeds "mpicc.$built_for" -shared -fPIC "$here/tool.c" -o tool.so
  succeeds "mpicxx.$built_for" -Wl,--no-as-needed "$here/linked.cc" -o linked
  across "$built_for" "$other" LD_PRELOAD="$PWD/tool.so" ./linked
  prints 'the tool saw 1 of MPI_Comm_size, 1 of MPI_Alltoallw, 0 of MPI_Wait'
  across "$built_for" "$built_for" ./linked

  command -v "mpifort.$built_for" || continue
  succeeds "mpifort.$built_for" -w -fallow-argument-mismatch "$here/bindings.f90" -o bindings
  across "$built_for" "$other" LD_PRELOAD="$PWD/tool.so" ./bindings
  # Open MPI's Fortran calls PMPI_, so its tools wrap the Fortran procedures.
  case $built_for in
  mpich) prints 'the tool saw 3 of MPI_Comm_size, 0 of MPI_Alltoallw, 1 of MPI_Wait' ;;
  openmpi) prints 'the tool saw 2 of MPI_Comm_size, 0 of MPI_Alltoallw, 0 of MPI_Wait' ;;
  esac
done

# `tests/foreign/run` without these names runs them all.
succeeds "$here/run" --prefix "$STAGE" --build "$scratch/programs" \
  alltoallw attributes conversions error_handlers files generalized_requests requests
# Within a family too: Open MPI 4.1 lacks the large-count function that this one calls.
succeeds "$here/run" --prefix "$STAGE" --build "$scratch/programs" --wrapper mpich --wrapper openmpi newer_function
