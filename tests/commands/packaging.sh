#!/bin/sh
# Part of `make check-installation`: a build with all of the packagers' options.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
need_debian_vendors

PATH=${PATH#*:}
export CFLAGS=-O0 FCFLAGS=-O0
prefix=$scratch/prefix
own() { echo "$prefix/bin/my-$1.tr"; }

mkdir source
tar -xf "$1" -C source --strip-components=1
exits 1 sh -c 'cd source && ./configure --with-handles=early' && prints 'late or constant'
exits 1 sh -c 'cd source && ./configure --with-mpi=x=nothing.pc' && prints 'does not know the package nothing'
succeeds sh -c "cd source && ./configure --prefix='$prefix' --program-prefix=my- --program-suffix=.tr \
  --with-handles=constant --disable-pkgconfig-aliases --with-mpi=openmpi=ompi-c.pc &&
  make -j$(nproc) && make install"

# Every command and page is renamed, every link leads somewhere, and nothing else is renamed.
for command in "$STAGE"/bin/*; do
  succeeds env MPITRAMPOLINE_MPIEXEC=true "$(own "${command##*/}")" --help && prints Usage:
  succeeds grep -F "${command##*/}" "$prefix/share/man/man1/my-${command##*/}.tr.1"
done
succeeds find "$prefix/bin" "$prefix/share/man/man1" -mindepth 1 ! -name 'my-*.tr*' && prints_exactly ''
succeeds find "$prefix/lib" "$prefix/share/mpi-trampoline" -name 'my-*' && prints_exactly ''
succeeds find "$prefix/lib/pkgconfig" -type f ! -name 'mpi-trampoline*' && prints_exactly ''
succeeds grep -rF my-mpicc.tr "$prefix/share/modulefiles"

# Constant handles are the default.
printf '#include <mpi.h>\nMPI_Comm comm = MPI_COMM_WORLD;\n' >initializer.c
succeeds "$(own mpicc)" initializer.c "$here/report.c" -o report
succeeds "$(own mpic++)" -show && prints include/mpi_abi -lmpi_abi
exits 1 env MPITRAMPOLINE_MPI_ABI=0 "$(own mpicc)" -c initializer.c
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
succeeds sh -c "cc initializer.c '$here/report.c' -o configured $(pkg-config --cflags --libs mpi-trampoline)"
succeeds readelf -d configured && prints libmpi_abi.so.1
if has_fortran; then
  succeeds "$(own mpif90)" "$here/project/hello.f90" -o hello
  succeeds pkg-config --libs mpi-trampoline-fort && prints '-ltrampoline_fortran -lmpi_abi'
fi

# The commands find each other.
two_ranks_run 'Open MPI' "$(own mpirun)" -n 2 ./report
succeeds mpicc.mpich "$here/report.c" -o native
two_ranks_run 'Open MPI' "$(own mpiexec)" -n 2 ./native
succeeds job "$(own mpitrampoline)" wrap mine --user --mpicc mpicc.mpich && prints 'rank 1 of 2 works'
two_ranks_run MPICH env MPITRAMPOLINE_LIB=mine "$(own mpiexec)" -n 2 ./configured

succeeds make -C source uninstall
succeeds find "$prefix" ! -type d && prints_exactly ''
