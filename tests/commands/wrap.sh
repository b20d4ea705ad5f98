#!/bin/sh
# mpitrampoline wrap, from a copy of the installation under a prefix with a space.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
need_debian_vendors

prefix="$scratch/moved prefix"
cp -a "$STAGE" "$prefix"
PATH=$prefix/bin:$PATH
site=$prefix/lib/trampoline
export CFLAGS=-O0 CC=mpicc

snapshot() { find "$site" "$HOME" -type f -exec cksum {} + | sort && find "$site" | sort; }
before=$(snapshot)
nothing_changed() { [ "$(snapshot)" = "$before" ] || fail 'a wrapper changed, or files were left'; }

exits 2 mpitrampoline wrap && prints 'needs a name'
exits 2 mpitrampoline wrap x && prints 'needs --library, --mpicc'
exits 2 mpitrampoline wrap x --mpicc && prints 'needs a path'
for name in ../x .x 'a b' x.so default.conf; do
  exits 2 mpitrampoline wrap "$name" --mpicc mpicc.mpich && prints 'cannot be a name'
done
exits 1 mpitrampoline wrap x --mpicc /no/mpicc && prints "'/no/mpicc' is not a program"
exits 1 mpitrampoline wrap x --mpicc mpicc && prints "mpi-trampoline's own"
exits 1 mpitrampoline wrap x --mpicc mpicc.mpich --mpiexec mpirun && prints "mpi-trampoline's own"
exits 1 mpitrampoline wrap x --include . --library /no/lib.so && prints 'no mpi.h'
script broken-mpicc 'exit 1'
exits 1 mpitrampoline wrap mpich --mpicc ./broken-mpicc && prints 'did not build'
nothing_changed

# An interrupted build ends its compilers, also those that an mpicc has started and that are deaf.
script slow-mpicc '[ "$*" != -show ] || exit' 'trap "" TERM' \
  "flock -s '$scratch/compiling' sh -c \"echo >'$scratch/started'; sleep 30\" &" 'trap - TERM' wait
for signal in TERM:143 HUP:129; do
  rm -f started
  mpitrampoline wrap mpich --mpicc ./slow-mpicc &
  wrap=$!
  while [ ! -e started ] && kill -0 $wrap; do sleep 0.1; done
  kill -s ${signal%:*} $wrap
  exits ${signal#*:} wait $wrap
  succeeds flock -w 10 compiling true
  nothing_changed
done

# It replaces a wrapper in the prefix, and finds the launcher through links such as Debian's.
mkdir 'my mpi'
script 'my mpi/mpiexec.site' 'exec /usr/bin/mpiexec.openmpi "$@"'
script 'my mpi/mpicc.site' 'exec /usr/bin/mpicc.openmpi "$@"'
ln -s 'my mpi/mpicc.site' mpicc
succeeds mpitrampoline wrap mpich --no-launch --mpicc=./mpicc
prints '[1/4]' 'It loads' "$site/mpich/libwrapper.so"
succeeds ldd "$site/mpich/libwrapper.so" && prints libmpi.so.40 && omits libtrampoline
succeeds cat "$site/mpich/wrapper.conf" && prints "$scratch/my mpi/mpiexec.site" 'started_by = orte'

# A runtime that has no mpicc, for one user.
mkdir -p 'runtime files/lib' 'runtime files/bin'
ln -s "$(pkg-config --variable=includedir mpich)" 'runtime files/include'
ln -s "$(pkg-config --variable=libdir mpich)/libmpich.so.12" 'runtime files/lib'
script 'runtime files/bin/mpiexec' 'exec /usr/bin/mpiexec.mpich "$@"'
succeeds mpitrampoline wrap runtime --no-launch --user --default --include 'runtime files/include' \
  --library 'runtime files/lib/libmpich.so.12'
succeeds mpitrampoline list && prints "$user_wrappers/runtime/libwrapper.so (default)"
succeeds cat "$user_wrappers/runtime/wrapper.conf" && prints 'runtime files/bin/mpiexec'
