# Makes, from mpi-abi.txt, a program that uses each constant in the strictest way that it allows:
# integers as case labels, sentinels in static initializers, handles in expressions.
BEGIN { print "#include <mpi.h>" }
/^[a-z]/ { section = $1; type = $3 }
/^  MPI_/ && section != "fortran_constants" {
  abi_only = $1 ~ /^MPI_ABI_(SUB)?VERSION$/
  if (abi_only) print "#ifdef MPI_ABI_VERSION"
  if (section == "handles" || $1 == "MPI_KEYVAL_INVALID") {
    if (section != "handles") type = "int"
    print "#ifdef MPI_ABI_VERSION\n" type " static_" $1 " = " $1 ";\n#endif"
    print "int is_" $1 "(" type " value) { return value == " $1 "; }"
  } else if (section == "opaque" || section == "pointers") {
    print (section == "opaque" ? type : $3) " static_" $1 " = " $1 ";"
  } else {
    print "int is_" $1 "(MPI_Count value) { switch (value) { case " $1 ": return 1; } return 0; }"
  }
  if (abi_only) print "#endif"
}
