#!/bin/sh
# Every installed command has a manual page that names it, and answers --help.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"

for command in "$STAGE"/bin/*; do
  succeeds sed -n '/^.SH NAME/{n;p;}' "$STAGE/share/man/man1/${command##*/}.1"
  prints "${command##*/}"
  succeeds env MPITRAMPOLINE_MPIEXEC=true "$command" --help && prints Usage:
done
