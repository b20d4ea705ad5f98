# shellcheck shell=sh
# What the subcommands that build something share. They source it.

fail() {
  printf 'mpitrampoline: %s\n' "$1" >&2
  exit "${2:-1}"
}

misuse() { fail "$1; see 'mpitrampoline --help'" 2; }

# Prints the absolute path of a program. Links stay, since many MPI commands go by their name.
find_program() {
  { path=$(command -v -- "$2") && [ -f "$path" ] && [ -x "$path" ]; } ||
    fail "$1: '$2' is not a program; give its full path"
  case $path in /*) ;; *) path=$PWD/${path#./} ;; esac
  printf '%s\n' "$path"
}

need_directory() {
  [ -n "$1" ] || fail 'set HOME or XDG_DATA_HOME to an absolute path'
  { mkdir -p -- "$1" && [ -w "$1" ]; } ||
    fail "cannot write in $1; choose with --user or --site"
}

# interruptibly SECONDS COMMAND...: 0 seconds is no limit. A shell holds signals back while it waits
# for a command in the foreground. timeout makes a process group of all that the command starts.
interruptibly() {
  timeout -k 5 "$@" </dev/null &
  child=$!
  status=0
  wait $child || status=$?
  child=
  return $status
}

clean_up() {
  trap '' HUP INT QUIT TERM
  if [ -n "$child" ]; then
    { kill "$child" && wait "$child"; } || :
    kill -s KILL -- "-$child" || :
  fi 2>/dev/null
  cd /
  rm -rf -- "$scratch"
}

give_up() { fail "$1. Nothing was installed or changed"; }

# enter_scratch DIRECTORY NAME: sets $scratch. It lies beside the destination, so that the last step
# is a rename, and other hosts see a test job.
enter_scratch() {
  child=
  scratch=$(mktemp -d "$1/.$2.XXXXXX")
  trap clean_up EXIT
  trap 'exit 129' HUP
  trap 'exit 130' INT
  trap 'exit 131' QUIT
  trap 'exit 143' TERM
  cd "$scratch" || exit
}
