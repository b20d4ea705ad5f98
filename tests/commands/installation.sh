#!/bin/sh
# The slow tests of `make check-installation`: each builds the whole package.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
need_debian_vendors

tarball=$1
PATH=${PATH#*:}
export CFLAGS=-O0 FCFLAGS=-O0
make="make -j$(nproc)"

# From the tarball, with Autotools that fail if they are called, to a prefix that then moves.
mkdir no-autotools unpacked
for tool in aclocal autoconf autoheader automake autoreconf; do
  for path in /usr/bin/"$tool"*; do script "no-autotools/${path##*/}" 'exit 1'; done
done
tar -xf "$tarball" -C unpacked --strip-components=1
succeeds env PATH="$scratch/no-autotools:$PATH" sh -c \
  "cd unpacked && ./configure --prefix='$scratch/first prefix' && $make && make install"
rm -r unpacked
succeeds 'first prefix/bin/mpicc' "$here/report.c" -o report
two_ranks_run 'Open MPI' mpiexec.openmpi -n 2 ./report
mv 'first prefix' 'second prefix'
succeeds 'second prefix/bin/mpicc_abi' "$here/report.c" -o constant
two_ranks_run MPICH 'second prefix/bin/mpiexec' -n 2 ./constant
two_ranks_run MPICH env LD_LIBRARY_PATH="$scratch/second prefix/lib" mpiexec.mpich -n 2 ./report

# From a git URL, out of tree, with no MPI, no Fortran and another libdir; then a wrapper is added.
succeeds git clone "file://$top_srcdir" cloned
mkdir build
succeeds sh -c "autoreconf -i cloned && cd build &&
  ../cloned/configure --prefix=/opt/mpi --libdir=/opt/mpi/lib/deep --without-mpi --disable-fortran &&
  $make && make install DESTDIR='$scratch/root'"
bin=$scratch/root/opt/mpi/bin
succeeds "$bin/mpicc" "$here/report.c" -o report
exits 1 ./report && prints 'no wrapper is installed'

# A vendor whose wrapper does not build stops the build.
script broken-mpicc 'exit 1'
exits nonzero sh -c "cd build && ../cloned/configure --disable-fortran --with-mpi=bad=../broken-mpicc && $make"
prints "The wrapper 'bad' did not build"

rm -rf cloned build
succeeds job "$bin/mpitrampoline" wrap site --mpicc mpicc.openmpi
two_ranks_run 'Open MPI' "$bin/mpiexec" -n 2 ./report
