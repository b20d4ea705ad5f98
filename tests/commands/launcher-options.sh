#!/bin/sh
# What our mpiexec makes of its options, in front of a launcher that only reports what it gets.
# shellcheck source=tests/commands/common.sh disable=SC2016
. "${top_srcdir:?}/tests/commands/common.sh"

script launcher 'for word; do' 'case $word in /proc/*) word=$(paste -sd " " "$word") ;; esac' \
  'printf "[%s]" "$word"' 'done'
mkdir -p "$user_wrappers/fake"
: >"$user_wrappers/fake/libwrapper.so"
export MPITRAMPOLINE_LIB=fake
kind_is() { printf 'format = 1\nlauncher = %s\nstarted_by = %s\n' "$scratch/launcher" "$1" >"$user_wrappers/fake/wrapper.conf"; }
# gives OUTPUT ARGUMENT...
gives() {
  expected=$1
  shift
  succeeds mpiexec "$@" && prints_exactly "$expected"
}
keeps() { gives "$(printf '[%s]' "$@")" "$@"; }
# refuses TEXT ARGUMENT...
refuses() {
  expected=$1
  shift
  exits 1 mpiexec "$@" && prints "mpitrampoline: " "$expected"
}

printf 'a:2\nb # a note\n\n' >hydra.txt
printf 'a slots=2\nb max_slots=3\n' >open-mpi.txt
printf '%s\n' a a a b b a >scheduler.txt
printf 'a:2\nb:2 binding=user:0,1\n' >special.txt

for kind in hydra intel-hydra orte prrte; do
  kind_is $kind
  # The program's arguments, the values of other options, and all after an unknown option's value.
  keeps -n 2 app -x A=1 -ppn 2 -H a --oversubscribe -genv A 1 '' 'a b'
  keeps -wdir -ppn --mca -H -x -n 2 app
  keeps --unknown value -ppn 2 -H a app
  keeps -n 2 -- -x -ppn
  keeps -hostfile missing.txt app
  keeps -genv A
  keeps -H
done

kind_is hydra
keeps -hosts a,b -ppn 2 -genv A 1 -env B=2 -map-by socket app
keeps -f special.txt app
gives '[-n][2][app]' --oversubscribe --allow-run-as-root --map-by :OVERSUBSCRIBE -n 2 app
gives '[-ppn][2][--bind-to][none][-l][app]' --bind-to none -l --npernode=2 app
gives '[-ppn][4][app]' --map-by ppr:4:node app
gives '[-hosts][a:1,b:2,::1:1][app]' -H a,b:2,::1 app
gives '[-hosts][a:2,b:3][app]' --hostfile open-mpi.txt app
gives '[-env][A][b=c d][one][:][-env][B][][two]' -x 'A=b=c d' -x HOME one : -x B= two
refuses 'positive number' -N two app
refuses "'a:0' in the list" -H a:0 app
refuses 'is empty' -H '' app
refuses 'only one list' -H a one : -H b two

kind_is intel-hydra
keeps -hosts a,b -perhost 2 app
keeps -host a one : -host b two
gives '[-machinefile][a:1 b:2][app]' --host a,b:2 app

kind_is orte
keeps --oversubscribe -H a,b -N 2 -x A=1 --map-by ppr:2:node --hostfile open-mpi.txt -n 8 app
gives '[--host][a:3,b:2][-n][2][one][:][-np][3][two]' -hosts a,b -n 2 one : -np 3 two
gives '[--host][a:4,b:4][app]' -hosts a,b -ppn 4 app
gives '[--host][a:5,b:2][-n][7][app]' -f hydra.txt -n 7 app
gives '[--host][a:2,b:1][app]' -machinefile hydra.txt app
gives '[--host][a:3,b:2,a:1][app]' -f scheduler.txt app
gives '[--host][a:2,b:2][app]' -f scheduler.txt -ppn 2 app
gives '[--oversubscribe][-N][2][app]' -ppn 2 app
gives '[-x][A=1 2][one][:][-x][A=3][two]' -genv A '1 2' one : -env A=3 two
gives '[-x][HOME][app]' -genvlist HOME,UNSET_VARIABLE app
succeeds sh -c 'echo a:2 | mpiexec -f /dev/stdin app' && prints_exactly '[--host][a:2][app]'
refuses 'special.txt:2:' -f special.txt app
refuses 'missing.txt: No such file' -f missing.txt app
refuses 'Is a directory' -f . app
refuses 'names no host' -f /dev/null app
refuses 'at most 4 MiB' -f /dev/zero app

# A launcher of the user's is known only if a wrapper records it.
ln -s launcher linked
cp launcher copied
succeeds env MPITRAMPOLINE_MPIEXEC=./linked mpiexec -env A 1 app && prints_exactly '[-x][A=1][app]'
succeeds env MPITRAMPOLINE_MPIEXEC=./copied mpiexec -env A 1 app && prints_exactly '[-env][A][1][app]'
kind_is 'srun srun-pmi2'
keeps -N 2 -x a --oversubscribe -H app
