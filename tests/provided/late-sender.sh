#!/bin/sh
# A long wait for a freed receive is told, and not given up.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?make check sets it}/tests/commands/common.sh"
need_debian_vendors

succeeds mpicc -D_GNU_SOURCE "$top_srcdir/tests/provided/late_sender.c" -o late_sender
succeeds job env MPITRAMPOLINE_LIB=openmpi mpiexec -n 2 ./late_sender
prints 'rank 0 passed'
prints 'waiting for freed requests (1)'
