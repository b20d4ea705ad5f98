# Makes, from mpi.h, a profiling tool that appends the name of every MPI call to calls.txt.
BEGIN {
  print "#include <mpi.h>\n#include <stdio.h>"
  print "static void trace(const char *name) {"
  print "  FILE *file = fopen(\"calls.txt\", \"a\"); fprintf(file, \"%s\\n\", name); fclose(file);\n}"
}
/^MPITRAMPOLINE_FUNCTION .* MPIX?_[A-Za-z0-9_]*\(/ {
  sub(/;$/, "")
  name = arguments = $0
  sub(/\(.*/, "", name); sub(/.* /, "", name)
  sub(/[^(]*\(/, "", arguments)
  gsub(/\[[0-9]*\]|, \.\.\.|^void\)|\)/, "", arguments)
  gsub(/[^,]*[ *]/, "", arguments)
  print $0 " { trace(__func__); return P" name "(" arguments "); }"
}
