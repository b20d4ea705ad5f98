#!/bin/sh
# Checks both headers for what programs that parse or probe mpi.h rely on.
set -eu
: "${STAGE:?is the installation to test}" "${top_srcdir:?is the source tree}"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
echo '#include <mpi.h>' >include.c
status=0

fail() {
  echo "FAIL: $mpicc: $1"
  status=1
}

compile() {
  "$STAGE/bin/$mpicc" "$@"
}

# defines PATTERN [FLAG]
defines() {
  macro=$1
  shift
  compile "$@" -E -dM include.c >macros
  grep -Eq "^#define ($macro)[ (]" macros
}

# Caliper reads a prototype from one line, and a parameter as one word of type, stars, a name and
# brackets.
check_prototypes_are_plain() {
  parameter='((const )?\w+ \**\w+(\[[0-9]*\])*|void|\.\.\.)'
  [ "$(wc -l <prototypes)" -ge 662 ] || fail 'fewer prototypes than MPI 5.0 has functions'
  if grep -Ev "^\w+ MPI_\w+\($parameter(, $parameter)*\);\$" prototypes; then
    fail 'the prototypes above are not plain'
  fi
}

# Score-P leaves out its wrapper of a function that is a macro.
check_no_function_is_a_macro() {
  if defines 'P?MPI_[A-Z][a-z]\w*|P?MPI_T_[a-z]\w*'; then fail 'a function is a macro'; fi
}

# A profiler defines each MPI_ function and calls its PMPI_ twin.
check_every_function_can_be_wrapped() {
  {
    cat include.c
    sed -E 's/^(\w+ (MPI_\w+)\(.*\));$/\1 { twin = (function *)P\2; abort(); }/
            1i#include <stdlib.h>\ntypedef void function(void);\nfunction *volatile twin;' prototypes
  } >tool.c
  compile -shared -fPIC -Wl,--no-undefined tool.c -o tool.so || fail 'a tool does not build'
}

# mpi4py takes MPI_ABI_VERSION to mean constant handles, and a vendor's macro to mean its types.
check_identity() {
  if defines MPI_ABI_VERSION; then claimed=mpicc_abi; else claimed=mpicc; fi
  [ $claimed = "$mpicc" ] || fail "MPI_ABI_VERSION suits $claimed"
  if defines 'OPEN_MPI|MPICH|MPICH_NAME|I_MPI_NUMVERSION'; then fail "has a vendor's macro"; fi
}

check_score_p_converts_fortran_handles() {
  defines NEED_F2C_CONV -DBACKEND_BUILD_MPI || fail 'Score-P does not get NEED_F2C_CONV'
  if defines NEED_F2C_CONV; then fail 'other programs get NEED_F2C_CONV'; fi
}

# -I, unlike -isystem, lets a compiler warn inside our macros.
check_strict_cxx_takes_every_constant() {
  {
    cat include.c
    echo 'template <class T> static void use(T) {} int main() {'
    compile -E -dM include.c | sed -nE 's/^#define (MPIX?_[A-Z0-9_]+) .*/use(\1);/p'
    echo '}'
  } >constants.cc
  for compiler in g++ 'clang++ -Weverything -Wno-c++98-compat'; do
    for standard in c++98 c++20; do
      compile "-cc=$compiler" -std=$standard -fsyntax-only -Wall -Wextra -Wpedantic -Wold-style-cast \
        -Wzero-as-null-pointer-constant -Werror constants.cc || fail "$compiler warns in $standard"
    done
  done
}

check_handles_cannot_be_assigned() {
  echo 'void f(void) { MPI_COMM_WORLD = MPI_COMM_SELF; }' | cat include.c - >assign.c
  for language in c c++; do
    if compile -fsyntax-only -x $language assign.c 2>errors; then fail "$language assigns to a handle"; fi
  done
}

check_gpu_macros_give_way() {
  for macro in MPIX_CUDA_AWARE_SUPPORT MPIX_ROCM_AWARE_SUPPORT OMPI_HAVE_MPI_EXT_CUDA OMPI_HAVE_MPI_EXT_ROCM; do
    printf '#include <mpi-ext.h>\n%s\n' $macro >extension.c
    [ "$(compile -E -P extension.c | tail -n 1)" = 1 ] || fail "$macro is not 1"
    [ "$(compile -E -P -D$macro=0 extension.c | tail -n 1)" = 0 ] || fail "-D does not set $macro"
  done
}

for mpicc in mpicc mpicc_abi; do
  compile -E -P include.c | grep -v typedef | grep -E '\bMPI_\w+ *\(' |
    sed -E 's/^__attribute__\(\(.*\)\) //' >prototypes
  check_prototypes_are_plain
  check_no_function_is_a_macro
  check_every_function_can_be_wrapped
  check_identity
  check_score_p_converts_fortran_handles
  check_strict_cxx_takes_every_constant
  check_handles_cannot_be_assigned
  check_gpu_macros_give_way
  compile -Werror "$top_srcdir/tests/consumers/older_names.c" -o older_names ||
    fail 'an older name is missing'
done
exit $status
