#!/bin/sh
# The compiler wrappers: their queries, their quoting, and the choice of compiler.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"

include="-I$STAGE/include"
link="-L$STAGE/lib -Wl,-rpath,$STAGE/lib -Wl,--enable-new-dtags"

for option in -show -showme --showme -link-info; do
  succeeds mpicc $option x.c
  prints_exactly "cc $include x.c $link -ltrampoline"
done
succeeds mpicxx -compile-info
prints_exactly "c++ $include"
for option in -showme:compile --showme:compile -show-compile-info; do
  succeeds mpicc $option
  prints_exactly "$include"
done
for option in -showme:link -show-link-info; do
  succeeds mpicc $option
  prints_exactly "$link -ltrampoline"
done
succeeds mpicc -showme:incdirs && prints_exactly "$STAGE/include"
succeeds mpicc -showme:libdirs && prints_exactly "$STAGE/lib"
succeeds mpicc -showme:libs && prints_exactly trampoline
succeeds mpicc_abi -showme:libs && prints_exactly 'mpi_abi trampoline'
succeeds mpicc -showme:version && prints mpi-trampoline && omits 'Open MPI'
succeeds mpicc --help && prints -mpi-abi MPITRAMPOLINE_CC
exits 1 mpicc -showme:nonsense && prints 'mpitrampoline: there is no -showme:nonsense'

for command in mpic++ mpiCC; do
  succeeds $command -show x.cc && prints_exactly "c++ $include x.cc $link -ltrampoline"
done

succeeds env MPITRAMPOLINE_MPI_ABI=0 mpicc -showme:compile && prints_exactly "$include"
succeeds env MPITRAMPOLINE_MPI_ABI= mpicc -showme:compile && prints_exactly "$include"
for command in 'mpicc -mpi-abi' mpicc_abi 'mpicxx -mpi-abi -mpi-abi' mpicxx_abi \
  'env MPITRAMPOLINE_MPI_ABI=1 mpicc' 'env MPITRAMPOLINE_MPI_ABI=yes mpic++' \
  'env MPITRAMPOLINE_MPI_ABI=0 mpicc_abi' 'env MPITRAMPOLINE_MPI_ABI=0 mpicc -mpi-abi'; do
  # shellcheck disable=SC2086
  succeeds $command -show
  prints "$include/mpi_abi " -lmpi_abi && omits ' -mpi-abi'
done

# The compiler: an option, then the environment; one path, or several words.
succeeds env MPITRAMPOLINE_CC='ccache gcc' mpicc -showme:command && prints_exactly 'ccache gcc'
succeeds env MPITRAMPOLINE_CC=gcc mpicc -cc=clang -showme:command && prints_exactly clang
succeeds env MPITRAMPOLINE_CXX=clang++ mpicxx -showme:command && prints_exactly clang++
succeeds env MPITRAMPOLINE_CC= CC=mpicc mpicc -showme:command && prints_exactly cc
exits 127 mpicc -cc=no-such-compiler x.c && prints no-such-compiler MPITRAMPOLINE_CC
exits 1 env MPITRAMPOLINE_CC=mpicc mpicc x.c && prints 'leads back'
if has_fortran; then
  for command in mpifort mpif90 mpif77 mpif08 mpifc; do
    succeeds env MPITRAMPOLINE_FC=flang $command -show x.f90
    prints_exactly "flang $include x.f90 $link -ltrampoline_fortran -ltrampoline"
  done
  succeeds mpifort -f90=ifx -mpi-abi -show && prints "ifx $include " -lmpi_abi
  succeeds env MPITRAMPOLINE_MPI_ABI=1 mpifort -show && prints_exactly "$(mpifort -mpi-abi -show)"
fi

# Arguments arrive as they are, and -show prints what a shell reads back as the same arguments.
script 'my cc' 'printf "[%s]\n" "$@"'
export MPITRAMPOLINE_CC="$scratch/my cc"
# shellcheck disable=SC2016
set -- '-DA="b c"' "it's" '' '*' '$HOME `id` \n' '-I/a b' 'two
lines
' -Xlinker -show -o -mpi-abi -c
expected=$("./my cc" "$include" "$@")
succeeds mpicc "$@" && prints_exactly "$expected"
succeeds mpicc "-cc=$MPITRAMPOLINE_CC" "$@" && prints_exactly "$expected"
succeeds sh -c "$(mpicc -show "$@")" && prints_exactly "$expected"

# A link of many objects.
# shellcheck disable=SC2046
set -- $(seq -f %.0f.o 20000)
succeeds mpicc -c "$@" -mpi-abi last.o
prints_exactly "$("./my cc" "$include/mpi_abi" -c "$@" last.o)"

for arguments in '-c x.c' '-E x.c' '-S x.c' '-M x.c' '-fsyntax-only x.c' -v --version '-v -I dir' \
  'x.h -o x.gch' ''; do
  # shellcheck disable=SC2086
  succeeds mpicc $arguments && omits -ltrampoline
done
succeeds mpicc -MD -x c - && prints -ltrampoline
script 'my cc' 'exit 42'
exits 42 mpicc x.c
unset MPITRAMPOLINE_CC

# With the real compilers, and through a link from elsewhere.
ln -s "$STAGE/bin/mpicc" linked-cc
succeeds ./linked-cc "$here/report.c" -o late
succeeds readelf -d late && prints libtrampoline.so "runpath: [$STAGE/lib]" && omits libmpi_abi
succeeds mpicc_abi "$here/report.c" -o constant
succeeds readelf -d constant && prints libmpi_abi.so.1 && omits libtrampoline

# A build that stops at a static initializer is told of the variable, and goes on with it, though it
# has kept the flags that mpicc showed before.
printf '#include <mpi.h>\nMPI_Comm comm = MPI_COMM_WORLD;\n' >initializer.c
for compiler in gcc clang; do
  exits 1 mpicc -cc=$compiler -c initializer.c && prints MPITRAMPOLINE_MPI_ABI=1
done
succeeds env MPITRAMPOLINE_MPI_ABI=1 mpicc "$include" -c initializer.c
