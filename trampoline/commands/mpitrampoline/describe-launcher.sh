#!/bin/sh
# Prints the wrapper.conf of an MPI.
# Usage: describe-launcher.sh (--mpiexec LAUNCHER | --mpicc MPICC | --library LIBRARY) [VERSION]
# A cross build cannot run the launcher. It gives VERSION in place of the answer to --version, and
# the target's root as WRAPPER_SYSROOT.
set -eu

# Prints the first of its arguments that is a program.
first_program() {
  for candidate; do
    if [ -f "$candidate" ] && [ -x "$candidate" ]; then
      realpath -s -- "$candidate"
      return
    fi
  done
}

# Debian's mpicc is a link that the administrator may switch, so the last mpicc in a chain of
# links is the one that says which MPI this is: mpicc.mpich goes with mpiexec.mpich.
beside_mpicc() {
  path=$1 mpicc=$1
  while [ -L "$path" ]; do
    target=$(readlink -- "$path")
    case $target in
    /*) path=$target ;;
    *) path=$(realpath -- "${path%/*}")/$target ;;
    esac
    case ${path##*/} in mpicc*) mpicc=$path ;; esac
  done
  case ${mpicc##*/} in
  mpicc[.-]*) suffix=${mpicc##*/mpicc} ;;
  *) suffix= ;;
  esac
  first_program "${mpicc%/*}/mpiexec$suffix" "${mpicc%/*}/mpirun$suffix"
}

# The library is in lib/, or in lib/release/ for Intel MPI. /usr/bin/mpiexec may be any MPI's.
beside_library() {
  for prefix in "${1%/*}/.." "${1%/*}/../.."; do
    prefix=$(realpath -- "$prefix")
    case $prefix in / | /usr) return ;; esac
    found=$(first_program "$prefix/bin/mpiexec" "$prefix/bin/mpirun")
    [ -z "$found" ] || break
  done
  printf '%s\n' "$found"
}

case $1 in
--mpiexec) launcher=$2 ;;
--mpicc) launcher=$(beside_mpicc "$2") ;;
--library) launcher=$(beside_library "$2") ;;
esac

version=${3:-}
[ -z "$launcher" ] || [ -n "$version" ] || version=$("$launcher" --version 2>&1 </dev/null) || :
case $version in
*'Intel(R) MPI'*) started_by='intel-hydra hydra srun-pmi2' ;;
*HYDRA*) started_by='hydra intel-hydra srun-pmi2' ;;
*'(OpenRTE)'* | *'(Open MPI) '[1-4].*) started_by='orte srun-pmix' ;;
*'(Open MPI)'* | *'(PRRTE)'*) started_by='prrte orte srun-pmix' ;;
slurm*) started_by='srun srun-pmi2 srun-pmix' ;;
*) started_by= ;;
esac

printf 'format = 1\nlauncher = %s\nstarted_by = %s\n' "${launcher#"${WRAPPER_SYSROOT:-}"}" "$started_by"
