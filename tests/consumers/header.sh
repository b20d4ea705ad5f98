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

for mpicc in mpicc mpicc_abi; do
  compile -E -P include.c | grep -v typedef | grep -E '\bMPI_\w+ *\(' |
    sed -E 's/^__attribute__\(\(.*\)\) //' >prototypes
  check_prototypes_are_plain
  check_no_function_is_a_macro
  check_every_function_can_be_wrapped
  check_identity
  check_score_p_converts_fortran_handles
  compile -Werror "$top_srcdir/tests/consumers/older_names.c" -o older_names ||
    fail 'an older name is missing'
done
exit $status
