# Reads the names that a vendor's mpi.h has, then its interface's table. Prints a C program that
# compares the two. For a predefined object it compares the address and the integer.
BEGIN { print "#include <mpi.h>\n#include <stdio.h>\nint main(void) {\n  int wrong = 0;\n  MPI_Init(NULL, NULL);" }
NR == FNR { known[$1]; next }

function expect(condition) {
  printf "  if (!(%s)) wrong = puts(\"%s differs\");\n", condition, $1
  compared++
}

/^MPI_[A-Z]+_NULL / && NF == 3 { infix = $1 == "MPI_DATATYPE_NULL" ? "Type" : substr($1, 5, 1) tolower(substr($1, 6, length($1) - 10)) }
# The values of MPICH's three variables are ours to choose, and MPI_C_COMPLEX has an older symbol.
!($1 in known) || $1 ~ /^MPI_(UNWEIGHTED|WEIGHTS_EMPTY|T_PVAR_ALL_HANDLES)$/ && FILENAME ~ /mpich.txt$/ { next }
NF == 2 { expect("(int)(long)(" $1 ") == (int)" $2 ($2 ~ /^0x4c/ ? " || " $1 " == MPI_DATATYPE_NULL" : "")) }
NF == 3 { expect("MPI_" infix "_c2f(" $1 ") == " $2) }
NF == 3 && $1 != "MPI_C_COMPLEX" { expect("(void *)" $1 " == &" $3) }
END { printf "  MPI_Finalize();\n  if (!wrong && %d > 250) puts(\"all agree\");\n}\n", compared }
