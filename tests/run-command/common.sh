# shellcheck shell=sh
# Sourced by each test of `mpitrampoline run`.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
here=$top_srcdir/tests/run-command
need_debian_vendors

# native VENDOR OUTPUT [ARGUMENT]...: ranks.c, built without us
native() {
  compiler=mpicc.$1 output=$2
  shift 2
  succeeds "$compiler" "$here/ranks.c" -o "$output" "$@"
}

module() { native "$@" -shared -fPIC; }

# impostor FILE SONAME PROGRAM: a library with the MPI functions that the program imports, each of
# which ends the process
impostor() {
  mkdir -p "$(dirname "$1")"
  nm -u "$3" | sed -n 's/.* \(MPI_\w*\).*/void \1(void) { __builtin_trap(); }/p' >impostor.c
  succeeds cc -shared -fPIC impostor.c -o "$1" -Wl,-soname,"$2"
}

# stops_with TEXT COMMAND...: before any rank has begun
stops_with() {
  wanted=$1
  shift
  exits nonzero job "$@"
  grep '^mpitrampoline: ' output | grep -qF -- "$wanted" || fail "no message says: $wanted"
  omits 'rank 0 of'
}

one_message() { [ "$(wc -l <output)" = 1 ] || fail 'there is more than one message'; }

# served WAY WRAPPER PROGRAM: it runs so, and `check` has said that it would
served() {
  two_ranks_run "$1" env MPITRAMPOLINE_LIB="$2" mpiexec -n 2 "$3"
  succeeds env MPITRAMPOLINE_LIB="$2" mpitrampoline check "$3"
  prints ", ${1% *}"
}

# shellcheck disable=SC2034 # for the tests
system=$(dirname "$(realpath "$(cc -print-file-name=libmpich.so.12)")")
