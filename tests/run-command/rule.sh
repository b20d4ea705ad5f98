#!/bin/sh
# A program is translated unless the vendor is the very library that it would have loaded, and it
# sees the interface that it was built for, whatever its libraries are called.
# shellcheck source=tests/run-command/common.sh
. "${top_srcdir:?}/tests/run-command/common.sh"

# The same bytes in another file are another MPI.
mkdir sibling
cp "$system/libmpich.so.12" sibling
user_wrapper sibling mpich 'launcher = /usr/bin/mpiexec.mpich' 'started_by = hydra'
ln -sf "$scratch/sibling/libmpich.so.12" "$user_wrappers/sibling/libwrapper.so"
native mpich program
served 'direct mpich' mpich ./program
served 'translated mpich' sibling ./program
for symbol in QMPI_Get_function MPIR_Err_create_code; do
  native mpich private -DUSES=$symbol
  served 'direct mpich' sibling ./private
done
two_ranks_run 'direct mpich' env MPITRAMPOLINE_LIB=sibling MPITRAMPOLINE_DIRECT=1 mpiexec -n 2 ./program
two_ranks_run mpich env MPITRAMPOLINE_LIB=sibling mpiexec -n 1 ./program : -n 1 ./private
prints 'direct mpich' 'translated mpich'

# An extension that is only imported.
module mpich libextended.so -DUSES=MPIX_Allreduce_enqueue
succeeds cc -o extended ./libextended.so -Wl,--allow-shlib-undefined,-z,now
served 'translated openmpi' openmpi ./extended
printf '#include <mpi.h>\nint MPIX_Stream_free(void);\nint main(void) { MPI_Init(0, 0); return MPIX_Stream_free(); }' >calls.c
succeeds mpicc.mpich calls.c -o calls "$STAGE/lib/trampoline-abi/mpich/libmpi.so.12"
exits nonzero job mpitrampoline run MPITRAMPOLINE_LIB=openmpi ./calls && prints MPIX_Stream_free

# Other sonames, with the library there and without.
for soname in libmpi_nvidia.so.12 libmpi_gnu_91.so.12 libmpi-77c01e9f.so.12.4.1; do
  succeeds patchelf --replace-needed libmpich.so.12 $soname --output renamed program
  chmod +x renamed
  served 'translated openmpi' openmpi ./renamed
done
mkdir wheel
succeeds patchelf --set-soname "$soname" --output "wheel/$soname" "$system/libmpich.so.12"
succeeds patchelf --set-rpath "$scratch/wheel" renamed
served 'translated mpich' mpich ./renamed
two_ranks_run 'direct mpich' env MPITRAMPOLINE_LIB="wheel/$soname" mpiexec.mpich -n 2 mpitrampoline run ./renamed
native openmpi pieces
for name in libmpi_usempi.so.40 libopen-rte.so.40 libopen-pal.so.20; do succeeds patchelf --add-needed $name pieces; done
served 'translated mpich' mpich ./pieces

# What a program finds when it looks for its MPI.
for built in mpich openmpi; do
  succeeds mpicc.$built "$here/probes.c" -o probes -ldl
  for vendor in mpich openmpi; do
    succeeds job env MPITRAMPOLINE_LIB=$vendor mpiexec -n 1 ./probes
    prints "it is $built"
  done
done

succeeds job env MPITRAMPOLINE_LIB=openmpi mpiexec -n 1 valgrind -q --tool=memcheck --undef-value-errors=no ./program
prints 'rank 0 of 1: translated openmpi'

# The vendor gets its own hwloc, whether or not the program needs one too.
mkdir other
cp "$system/libhwloc.so.15" other
export MPITRAMPOLINE_LIB=openmpi
for need in --as-needed --no-as-needed; do
  succeeds mpicc.mpich "$here/probes.c" -o probes -ldl -Wl,--disable-new-dtags,-rpath,"$scratch/other",$need other/libhwloc.so.15
  succeeds job mpiexec -n 1 ./probes
  prints "$system/libhwloc"
  omits /other/
done
# Of any other library, it shares the program's copy.
mkdir shared
cp "$system/libudev.so.1" shared
succeeds mpicc.mpich "$here/probes.c" -o probes -ldl -Wl,--disable-new-dtags,-rpath,"$scratch/shared"
succeeds job mpiexec -n 1 env LD_DEBUG=libs ./probes
prints "calling init: $scratch/shared/libudev"
echo 'void hwloc_newer(void) {}' >newer.c
succeeds cc -shared -fPIC newer.c -o other/libhwloc.so.15 -Wl,-soname,libhwloc.so.15
native mpich newer -DUSES=hwloc_newer -Wl,--allow-shlib-undefined,-rpath,"$scratch/other" other/libhwloc.so.15
succeeds mpitrampoline run env LD_TRACE_LOADED_OBJECTS=1 ./newer
prints 'needs hwloc_newer' "the vendor must use the program's copy"
