# shellcheck shell=bash
# Sourced by the scripts of this folder. They test the installation in $STAGE with the wrappers
# named in $WRAPPERS, in a scratch folder. TEST_JOB_PREFIX is a command to put before each job.

set -euo pipefail
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=tests/job-environment.sh
. "$here/../job-environment.sh"
unset "${!MPITRAMPOLINE_@}" LD_PRELOAD LD_LIBRARY_PATH
read -ra job_prefix <<<"${TEST_JOB_PREFIX-}"
read -ra wrappers <<<"${WRAPPERS-}"
PATH=$STAGE/bin:$PATH

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME=$scratch
cd "$scratch"
ln -s "$here/programs" src

failures=0

fail() {
  echo "FAIL: $1"
  printf '    %s\n' "${2//$'\n'/$'\n'    }"
  failures=$((failures + 1))
}

finish() { [ "$failures" = 0 ]; }

skip() {
  echo "SKIP: $1"
  exit 77
}

need_wrappers() { [ "${#wrappers[@]}" -gt 0 ] || skip 'the build has no wrapper'; }

need_debian_vendors() {
  local name
  for name in mpich openmpi; do
    [[ " ${wrappers[*]} " == *" $name "* && $(command -v "mpicc.$name") ]] ||
      skip "it needs Debian's $name and its wrapper"
  done
}

# job [VARIABLE=VALUE]... COMMAND...
job() { "${job_prefix[@]}" timeout -k 5 120 env "$@" </dev/null; }

# prints TITLE TEXT COMMAND...: it succeeds, and its stdout and stderr together are TEXT.
prints() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=$?
  if [ "$status" = 0 ] && [ "$output" = "$2" ]; then
    echo "ok: $1"
  else
    fail "$1 (status $status)" "$output"
  fi
}

# refuses TITLE PATTERN COMMAND...: it exits with status 1, and a line of its output matches.
refuses() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=$?
  if [ "$status" = 1 ] && grep -Eq -- "$2" <<<"$output"; then
    echo "ok: $1"
  else
    fail "$1 (status $status)" "$output"
  fi
}

# The file that a wrapper's MPI is in.
vendor_library() {
  MPITRAMPOLINE_LIB=$1 MPITRAMPOLINE_VERBOSE=1 LD_PRELOAD=$STAGE/lib/libtrampoline.so env true 2>&1 |
    sed -n 's/^mpitrampoline: vendor: .* (\(\/.*\))$/\1/p' | head -n 1
}
