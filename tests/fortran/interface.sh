#!/bin/sh
# What the Fortran bindings promise without a job of two ranks: names, constants and linking.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
need_wrappers
abi=$top_srcdir/mpi-abi.txt

echo 'Each function has its linker names.'
nm -D --defined-only "$STAGE/lib/libtrampoline_fortran.so" | awk '{ sub(/@.*/, ""); print $3 }' | sort -u >exported
awk '$1 == "function" && !/ c_only/ && $2 !~ /_c$/ { print tolower($2) "_" }' "$abi" >integer_names
awk '$1 == "function" && !/ (c_only|removed)/ && $2 !~ /^MPI_(Attr|Keyval)_/ {
  print tolower($2) "_f08_"
  if (/ large( |$)/ && $2 !~ /_(extent|resized)$/) print tolower($2) "_c_f08_" }' "$abi" >f08_names
[ "$(wc -l <integer_names)" -gt 400 ] || fail 'too few functions were looked for'
sed 's/_f08ts_*$/_f08_/' exported | tr '[:upper:]' '[:lower:]' | sort >present
sed 'p; s/^/p/' integer_names f08_names | sort | comm -23 - present >output
prints_exactly ''

echo 'Each constant equals that of C, in constant expressions, in each binding and source form.'
awk '/^[a-z]/ { sort = $1 }
  sort !~ /function|callback|pointers/ && $1 ~ /^MPI/ && $1 !~ /^MPI_(T|F)_/ {
    print $1, $1 == "MPI_DISTRIBUTE_DFLT_DARG" ? -49767 : $2 - ($1 ~ /^MPI_MAX_/), sort }' "$abi" >constants
# declarations SUFFIX-OF-A-HANDLE: a wrong value asks for a kind that does not exist.
declarations() {
  awk -v suffix="$1" '{ value = $1 ($3 == "handles" ? suffix : "")
    printf "      INTEGER(4-9*ABS(%s-(%d))) X%d\n", value, $2, NR }' constants
  echo '      END'
}
{ echo "      INCLUDE 'mpif.h'" && declarations ''; } | tee fixed.f >free.f90
{ echo 'use mpi' && declarations ''; } >integers.f90
{ echo 'use mpi_f08' && declarations %MPI_VAL; } >typed.f90
for source in fixed.f free.f90 integers.f90 typed.f90; do succeeds mpifort -c $source; done
sed 's/MPI_SUM-(33)/MPI_SUM-(34)/' integers.f90 >wrong.f90
exits nonzero mpifort -c wrong.f90

echo 'The modules take any buffer, and refuse other mistakes.'
printf '%s\n' 'use mpi' 'real x(2, 2)' 'call MPI_Bcast(x, 4, MPI_REAL, 0, MPI_COMM_SELF, i)' \
  'call MPI_Bcast(j, 1, MPI_INTEGER, 0, MPI_COMM_SELF, i)' 'end' >buffers.f90
succeeds mpifort -c buffers.f90
prints_exactly ''
sed 's/, i)/)/' buffers.f90 >no_ierror.f90
exits nonzero mpifort -c no_ierror.f90
printf '%s\n' 'use mpi_f08' 'call MPI_Barrier(MPI_SUM)' 'end' >wrong_handle.f90
exits nonzero mpifort -c wrong_handle.f90

echo 'A C program loads nothing of Fortran.'
succeeds mpicc -o hello "$top_srcdir/examples/hello.c"
succeeds ldd ./hello
omits libgfortran
omits libtrampoline_fortran

echo 'A section that cannot be used is explained.'
printf '%s\n' 'use mpi_f08' 'integer pool(9000)' 'call MPI_Init()' \
  'call MPI_Buffer_attach(pool(::2), 4000)' 'end' >gaps.f90
succeeds mpifort -o gaps gaps.f90
for wrapper in $WRAPPERS; do
  exits nonzero job env MPITRAMPOLINE_LIB="$wrapper" ./gaps
  prints 'Pass a contiguous array'
done

echo 'Each binding works with the options that change types and linker names.'
for binding in 1 2 3; do
  for option in -fdefault-real-8 -fsecond-underscore -fno-underscoring; do
    succeeds mpifort -DBINDING=$binding $option -o options "$top_srcdir/tests/fortran/options.F90"
    for wrapper in $WRAPPERS; do
      succeeds job env MPITRAMPOLINE_LIB="$wrapper" ./options
      prints passed
    done
  done
done
