#!/bin/sh
# mpitrampoline wrap. The command runs this script, and tells it where things are.
set -eu

bindir=${MPITRAMPOLINE_INTERNAL_BINDIR:?run this as mpitrampoline wrap}
user_directory=$MPITRAMPOLINE_INTERNAL_USER
site_directory=$MPITRAMPOLINE_INTERNAL_SITE
datadir=${0%/*}
job_seconds=60
# shellcheck source=trampoline/commands/mpitrampoline/building.sh
. "$datadir/building.sh"
# shellcheck source=/dev/null
. "$datadir/command-names.sh"
own_mpiexec=$bindir/${mpiexec_name:?}
own_mpitrampoline=$bindir/${mpitrampoline_name:?}

read_arguments() {
  name='' mpicc='' include='' library='' mpiexec='' place='' launch=yes make_default=no
  while [ $# -gt 0 ]; do
    case $1 in
    --mpicc=* | --include=* | --library=* | --mpiexec=*)
      option=${1%%=*} value=${1#*=}
      shift
      set -- "$option" "$value" "$@"
      continue
      ;;
    --mpicc | --include | --library | --mpiexec)
      [ -n "${2:-}" ] || misuse "$1 needs a path"
      case $1 in
      --mpicc) mpicc=$(find_program "$1" "$2") ;;
      --mpiexec) mpiexec=$(find_program "$1" "$2") ;;
      --include) include=$(realpath -m -- "$2") ;;
      --library) library=$(realpath -m -- "$(dirname -- "$2")")/${2##*/} ;;
      esac
      shift
      ;;
    --user | --site) place=$1 ;;
    --no-launch) launch=no ;;
    --default) make_default=yes ;;
    -*) misuse "unexpected argument '$1'" ;;
    *)
      [ -z "$name" ] || misuse "unexpected argument '$1'"
      name=$1
      ;;
    esac
    shift
  done
}

check_arguments() {
  case $name in
  '') misuse 'wrap needs a name for the wrapper' ;;
  [!A-Za-z0-9]* | *[!A-Za-z0-9._+-]* | *.conf | *.so)
    misuse "'$name' cannot be a name: use letters, digits and . _ + -, start with a letter or digit, and do not end with .so or .conf"
    ;;
  esac
  if [ -n "$mpicc" ]; then
    [ -z "$include$library" ] || misuse 'give --mpicc, or --include and --library, but not both'
    ! "$mpicc" -show 2>/dev/null </dev/null | grep -q -e -ltrampoline ||
      fail "$mpicc is mpi-trampoline's own; give the mpicc of the MPI to wrap"
  else
    [ -n "$library" ] || misuse 'wrap needs --library, --mpicc, or --include and --library'
    [ -z "$include" ] || [ -f "$include/mpi.h" ] || fail "--include: there is no mpi.h in $include"
    [ -f "$library" ] || fail "--library: there is no file $library"
  fi
  [ "$(realpath -m -- "${mpiexec:-.}")" != "$own_mpiexec" ] ||
    fail "$mpiexec is mpi-trampoline's own; give the launcher of the MPI to wrap"
  [ -z "$mpicc$include" ] || command -v make >/dev/null || fail 'building a wrapper needs make; install it'
}

choose_directory() {
  if [ -z "$place" ]; then
    # A wrapper of the user's would hide one of the same name in the prefix.
    if [ -w "$site_directory" ] && [ ! -e "$user_directory/$name/libwrapper.so" ]; then
      place=--site
    else
      place=--user
    fi
  fi
  if [ "$place" = --site ]; then directory=$site_directory; else directory=$user_directory; fi
  need_directory "$directory"
}

# make cannot take spaces in paths, so it sees links, and the shell expands the rest.
build() {
  ln -s -- "$datadir" data
  unset MPI_INCLUDE MPI_LIBRARY
  # CC=mpicc, set for building programs, would bring in the wrong mpi.h.
  case ${CC:-} in mpicc* | */mpicc*) unset CC ;; esac
  if [ -n "$mpicc" ]; then
    export VENDOR_MPICC="$mpicc"
    # shellcheck disable=SC2016
    set -- 'MPICC="$$VENDOR_MPICC"'
  else
    export MPI_INCLUDE="$include" MPI_LIBRARY="$library"
    set -- "MPICC=${CC:-cc}"
  fi
  interruptibly 0 env MAKEFLAGS= TMPDIR="$scratch" make -j"$(nproc)" -f data/wrapper/wrapper.mk \
    srcdir=data/wrapper generated=data/generated include=data/include "$@" ||
    give_up "the wrapper did not build. It needs a C compiler, libffi's header (libffi-dev) and an MPI whose own mpicc works"
  mkdir result
  mv libwrapper.so result
}

# The prebuilt wrapper of its interface will serve it.
link_library() {
  mkdir result
  ln -s -- "$library" result/libwrapper.so
  [ -n "$mpiexec" ] || mpiexec=$("$own_mpitrampoline" info "$library" 2>/dev/null | sed -n 's,^launcher: */,/,p')
}

record_launcher() {
  if [ -n "$mpiexec" ]; then
    set -- --mpiexec "$mpiexec"
  elif [ -n "$mpicc" ]; then
    set -- --mpicc "$mpicc"
  else
    set -- --library "$library"
  fi
  "$datadir/describe-launcher.sh" "$@" >result/wrapper.conf
  mpiexec=$(sed -n 's/^launcher = //p' result/wrapper.conf)
  echo "${mpiexec:-None is installed beside this MPI. For mpiexec to work, wrap it again with --mpiexec PATH.}"
}

try_out() {
  export MPITRAMPOLINE_LIB="$scratch/result/libwrapper.so" MPITRAMPOLINE_CHECK_LAUNCHER=0
  "$own_mpitrampoline" info --functions >functions.txt || give_up 'the wrapper does not load'
  echo "It loads, and supports $(grep -vc ' unsupported$' functions.txt) functions."
  [ $launch = yes ] || return 0

  check=${site_directory%/*}/trampoline-prebuilt/wrap-check
  # Two ranks of our own program do no harm as root, or on one core.
  export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 \
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
  if [ -n "$mpiexec" ]; then set -- "$own_mpiexec" -n 2 "$check" 2; else set -- "$check" 1; fi
  if ! interruptibly $job_seconds "$@" >job.txt || ! grep '^rank .* works' job.txt; then
    cat job.txt >&2
    give_up "the test job failed, or took over $job_seconds seconds. Name the right launcher with --mpiexec, or pass --no-launch if jobs cannot start here"
  fi
}

# Renaming leaves running programs their old file.
put_in_place() {
  trap '' HUP INT QUIT TERM
  [ "$place" = --user ] || chmod -R a+rX result
  if [ -d "$directory/$name" ]; then
    mv -f result/wrapper.conf result/libwrapper.so "$directory/$name"
  else
    mv -T result "$directory/$name"
  fi
  echo "$directory/$name/libwrapper.so"
  # The first wrapper stays the default when more arrive.
  [ -e "$user_directory/default.conf" ] || [ -e "$site_directory/default.conf" ] || make_default=yes
  [ $make_default = no ] || "$own_mpitrampoline" default "$place" "$name"
  echo "Use it with MPITRAMPOLINE_LIB=$name."
}

unset MPITRAMPOLINE_MPIEXEC
read_arguments "$@"
check_arguments
choose_directory

enter_scratch "$directory" "$name"
if [ -n "$mpicc$include" ]; then
  echo "[1/4] Building the wrapper $name"
  build
else
  echo "[1/4] Naming the library $name"
  link_library
fi
echo '[2/4] Recording its launcher'
record_launcher
echo '[3/4] Testing it'
try_out
echo '[4/4] Installing it'
put_in_place
