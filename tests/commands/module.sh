#!/bin/sh
# The environment module, of an installation that has moved, in its own place and through a link.
# shellcheck source=tests/commands/common.sh disable=SC2016
. "${top_srcdir:?}/tests/commands/common.sh"
need_debian_vendors

init=/usr/share/modules/init/sh
[ -f $init ] || { echo "This test needs Debian's environment-modules." && exit 77; }
prefix="$scratch/moved prefix"
cp -a "$STAGE" "$prefix"
PATH=${PATH#*:}
unset MANPATH
mkdir -p site/mpi-trampoline
ln -s "$prefix"/share/modulefiles/mpi-trampoline/* site/mpi-trampoline

# with_module COMMANDS
with_module() {
  script session ". $init" "module use '$folder'" 'before=$PATH' 'module load mpi-trampoline' 'set -e' "$1"
}

for folder in "$scratch/site" "$prefix/share/modulefiles"; do
  with_module 'command -v mpiexec; echo "<$MPI_HOME> <$MPICC>"; pkg-config --variable=libdir mpi-trampoline
    man -w mpitrampoline mpicc ls'
  succeeds ./session
  prints "$prefix/bin/mpiexec" "<$prefix> <$prefix/bin/mpicc>" 'prefix/lib' "$prefix/share/man/man1/mpicc.1" /ls.1
  with_module 'module unload mpi-trampoline; [ "$PATH" = "$before" ]; echo "<${MPI_HOME-}${MPICC-}>"'
  succeeds ./session && prints_exactly '<>'
done

with_module 'module help mpi-trampoline'
succeeds ./session && prints 'mpitrampoline list'
with_module "mpicc '$here/report.c' -o report && MPITRAMPOLINE_LIB=openmpi mpiexec -n 2 ./report"
two_ranks_run 'Open MPI' ./session
succeeds ldd report && prints "$prefix/lib/libtrampoline"
