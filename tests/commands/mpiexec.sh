#!/bin/sh
# Our mpiexec, in front of a launcher that only reports what it gets.
# shellcheck source=tests/commands/common.sh disable=SC2016
. "${top_srcdir:?}/tests/commands/common.sh"

# mpiexec never loads the wrapper.
mkdir -p "$user_wrappers/fake"
: >"$user_wrappers/fake/libwrapper.so"
printf 'format = 1\nlauncher = %s\n' "$scratch/my launcher" >"$user_wrappers/fake/wrapper.conf"
succeeds mpitrampoline default fake

script 'my launcher' 'printf "[%s]" "$@"'
for command in mpiexec mpirun; do
  succeeds $command -n 2 '' 'a b' '"*' --help : -x '$y'
  prints_exactly '[-n][2][][a b]["*][--help][:][-x][$y]'
done
succeeds mpiexec --help && prints MPITRAMPOLINE_MPIEXEC '[--help]'

script 'my launcher' 'exit 42'
exits 42 mpiexec app
script 'my launcher' 'trap "exit 7" TERM' 'kill -TERM "$1"' 'exit 0'
exits 7 sh -c 'exec mpiexec $$'
script 'my launcher' 'kill -KILL $$'
exits 137 mpiexec app

# Ranks get an absolute path, whichever way the wrapper was named.
script 'my launcher' 'echo "<$MPITRAMPOLINE_LIB>"'
ln -s "$user_wrappers/fake/libwrapper.so" link.so
succeeds mpiexec app && prints_exactly "<$user_wrappers/fake/libwrapper.so>"
succeeds env MPITRAMPOLINE_LIB=link.so mpiexec app && prints_exactly "<$scratch/link.so>"

script other 'echo "other <${MPITRAMPOLINE_LIB:-}>"'
succeeds env MPITRAMPOLINE_MPIEXEC=./other mpiexec app && prints_exactly 'other <>'
succeeds env MPITRAMPOLINE_MPIEXEC=./other MPITRAMPOLINE_LIB=fake mpiexec app
prints "other <$user_wrappers/fake"

exits 127 env MPITRAMPOLINE_MPIEXEC=/no/such/launcher mpiexec app && prints /no/such/launcher
exits 1 env MPITRAMPOLINE_MPIEXEC=mpirun timeout 20 mpiexec app && prints "mpi-trampoline's own"
exits 1 env MPITRAMPOLINE_LIB=/no/libwrapper.so mpiexec app && prints /no/libwrapper.so
exits 1 env MPITRAMPOLINE_LIB=typo mpiexec app && prints "mpitrampoline: no wrapper is named 'typo'"
rm "$user_wrappers/fake/wrapper.conf"
exits 1 mpiexec app && prints 'no launcher is recorded' MPITRAMPOLINE_MPIEXEC
