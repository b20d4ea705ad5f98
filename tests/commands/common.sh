# shellcheck shell=sh
# Sourced by each test of the commands. It starts the test in an empty directory, with an empty
# home, and none of the caller's MPITRAMPOLINE_ settings.
set -eu

: "${STAGE:?make check sets it to an installed tree}" "${top_srcdir:?make check sets it}"
# shellcheck disable=SC2034 # for the tests
here=$top_srcdir/tests/commands
STAGE=$(realpath "$STAGE")
# shellcheck source=tests/job-environment.sh
. "$top_srcdir/tests/job-environment.sh"

for variable in $(env | sed -n 's/^\(MPITRAMPOLINE_[A-Z_]*\)=.*/\1/p'); do unset "$variable"; done
unset XDG_DATA_HOME MAKEFLAGS MAKELEVEL CC CXX FC
scratch=$(realpath "$(mktemp -d)")
trap 'cd / && rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
cd "$scratch"
export HOME="$scratch/my home" PATH="$STAGE/bin:$PATH"
mkdir "$HOME"
# shellcheck disable=SC2034
user_wrappers=$HOME/.local/share/mpi-trampoline

fail() {
  printf 'FAILED: %s\n' "$1"
  [ ! -f "$scratch/output" ] || sed 's/^/  | /' "$scratch/output"
  exit 1
}

need_debian_vendors() {
  for name in mpich openmpi; do
    if [ ! -f "$STAGE/lib/trampoline/$name/libwrapper.so" ] || ! command -v mpicc.$name; then
      echo "This test needs Debian's $name and its wrapper."
      exit 77
    fi
  done
}

need_wrappers() { [ -n "${WRAPPERS:-}" ] || { echo 'This test needs a wrapper.' && exit 77; }; }

has_fortran() { [ -e "$STAGE/bin/mpifort" ]; }

# exits STATUS COMMAND...: keeps the output for the checks below. STATUS may be "nonzero".
exits() {
  wanted_status=$1
  shift
  printf '+ %s\n' "$*"
  status=0
  "$@" >"$scratch/output" 2>&1 </dev/null || status=$?
  case $wanted_status:$status in
  nonzero:0 | nonzero:124 | nonzero:137 | nonzero:139) fail "status $status, but a prompt failure was expected" ;;
  nonzero:* | "$status:$status") ;;
  *) fail "status $status instead of $wanted_status" ;;
  esac
}

succeeds() { exits 0 "$@"; }

# Hydra dies of SIGPIPE if it passes on the end of its input to ranks that are gone, so this has none.
mkfifo "$scratch/.input"
# shellcheck disable=SC2086 # a list of words
job() { ${TEST_JOB_PREFIX:-} timeout -k 5 100 "$@" <>"$scratch/.input"; }

prints() {
  for text; do grep -qF -- "$text" "$scratch/output" || fail "the output lacks: $text"; done
}

omits() { ! grep -qF -- "$1" "$scratch/output" || fail "the output has: $1"; }

prints_exactly() { [ "$(cat "$scratch/output")" = "$1" ] || fail "the output is not: $1"; }

# two_ranks_run VENDOR COMMAND...: the command runs report.c as one job of two ranks.
two_ranks_run() {
  wanted_vendor=$1
  shift
  succeeds job "$@"
  for rank in 0 1; do
    grep -q "^rank $rank of 2: .*$wanted_vendor" "$scratch/output" || fail "no rank $rank of 2 on $wanted_vendor"
  done
}

# script FILE LINE...
script() {
  file=$1
  shift
  printf '%s\n' '#!/bin/sh' "$@" >"$file"
  chmod +x "$file"
}

# user_wrapper NAME INSTALLED-NAME [SETTING]...: a copy of an installed wrapper.
user_wrapper() {
  folder=$user_wrappers/$1
  mkdir -p "$folder"
  cp "$STAGE/lib/trampoline/$2/libwrapper.so" "$folder"
  shift 2
  printf '%s\n' 'format = 1' "$@" >"$folder/wrapper.conf"
}
