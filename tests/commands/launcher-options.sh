#!/bin/sh
# What our mpiexec makes of its options, in front of a launcher that only reports what it gets.
# shellcheck source=tests/commands/common.sh disable=SC2016
. "${top_srcdir:?}/tests/commands/common.sh"

script launcher 'for word; do' 'case $word in /proc/*) word=$(paste -sd " " "$word") ;; esac' \
  'printf "[%s]" "$word"' 'done'
mkdir -p "$user_wrappers/fake"
: >"$user_wrappers/fake/libwrapper.so"
export MPITRAMPOLINE_LIB=fake MPITRAMPOLINE_AUTO_RUN=0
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
  keeps -wdir -ppn --bind-to -H -n 2 app
  keeps --unknown value -ppn 2 -H a app
  keeps -n 2 -- -x -ppn
  keeps -hostfile missing.txt app
  keeps -genv A
  keeps -H
done

kind_is hydra
keeps -hosts a,b -ppn 2 -map-by socket app
gives '[-env][B][2][-env][A][3][app]' -genv A 1 -genv B=2 -genv A 3 app
keeps -f special.txt app
gives '[-n][2][app]' --oversubscribe --allow-run-as-root --map-by :OVERSUBSCRIBE -n 2 app
gives '[-ppn][2][--bind-to][none][-l][app]' --bind-to none -l --npernode=2 app
gives '[-ppn][4][app]' --map-by ppr:4:node app
gives '[-hosts][a:1,b:2,::1:1][app]' -H a,b:2,::1 app
gives '[-hosts][a:2,b:3][app]' --hostfile open-mpi.txt app
gives '[-env][A][b=c d][one][:][-env][B][][two]' -x 'A=b=c d' -x HOME one : -x B= two
gives '[-l][-wdir][d][app]' --tag-output -wd d app
gives '[-hosts][a:1,b:1][-n][4][app]' -H a:2,b:2 --map-by node -n 4 app
gives 'mpitrampoline: --mca btl self is for another MPI, and is passed over
[app]' --mca btl self app
refuses 'nothing like --output-filename' --output-filename logs app
refuses 'in that order' -H a:3,b:1 --map-by node -n 4 app
refuses 'cannot place ranks as --map-by ppr:2:socket' --map-by ppr:2:socket app
refuses 'positive number' -N two app
refuses "'a:0' in the list" -H a:0 app
refuses 'is empty' -H '' app
refuses 'only one list' -H a one : -H b two

kind_is intel-hydra
keeps -hosts a,b -perhost 2 app
keeps -host a one : -host b two
gives '[-machinefile][a:1 b:2][app]' --host a,b:2 app
gives '[-machinefile][a:2 b:1][app]' -f hydra.txt app

kind_is orte
keeps -x A=1 --oversubscribe -H a,b -N 2 --mca btl self --map-by ppr:2:node --hostfile open-mpi.txt -n 8 app
gives '[--default-hostfile][a b a b a][--map-by][seq][-n][2][one][:][-np][3][two]' -hosts a,b -n 2 one : -np 3 two
gives '[--default-hostfile][a a a a b b b b][--map-by][seq][app]' -hosts a,b -ppn 4 app
gives '[--default-hostfile][a a b a a b a][--map-by][seq][-n][7][app]' -f hydra.txt -n 7 app
gives '[--host][a:5,b:2][--map-by][core][-n][7][app]' -f hydra.txt --map-by core -n 7 app
refuses 'nothing like -genvnone' -genvnone app
gives '[--tag-output][app]' -genvall -l app
gives '[--default-hostfile][a a b][--map-by][seq][app]' -machinefile hydra.txt app
gives '[--default-hostfile][a a a b b a][--map-by][seq][app]' -f scheduler.txt app
gives '[--default-hostfile][a a b b][--map-by][seq][app]' -f scheduler.txt -ppn 2 app
gives '[--oversubscribe][-N][2][app]' -ppn 2 app
gives '[-x][A=1 2][one][:][-x][A=3][two]' -genv A '1 2' one : -env A=3 two
gives '[-x][HOME][app]' -genvlist HOME,UNSET_VARIABLE app
succeeds sh -c 'echo a:2 | mpiexec -f /dev/stdin app' && prints_exactly '[--host][a:2][app]'
refuses 'special.txt:2:' -f special.txt app
refuses 'missing.txt: No such file' -f missing.txt app
refuses 'Is a directory' -f . app
refuses 'names no host' -f /dev/null app
refuses 'at most 4 MiB' -f /dev/zero app

# However an editor has saved a file, the launcher gets the same.
printf '\357\273\277a slots=2 \r\nb\302\240slots=3\r\n' >saved-1.txt
printf 'a slots=2\rb slots=3' >saved-2.txt
printf 'a slots=2\r\nb slots=3\r\n' | iconv -t UTF-16 >saved-3.txt
for file in saved-?.txt; do gives '[--hostfile][a slots=2 b slots=3][app]' --hostfile "$file" app; done
printf '# two programs\r\n-n 1 one x\r\n\r\n-n 2 two' >programs.txt
gives '[-n][1][one][x][:][-n][2][two]' -configfile programs.txt

# A launcher of the user's is known only if a wrapper records it.
ln -s launcher linked
cp launcher copied
succeeds env MPITRAMPOLINE_MPIEXEC=./linked mpiexec -env A 1 app && prints_exactly '[-x][A=1][app]'
succeeds env MPITRAMPOLINE_MPIEXEC=./copied mpiexec -env A 1 app && prints_exactly '[-env][A][1][app]'
kind_is 'srun srun-pmi2'
keeps -N 2 -x a --oversubscribe -H app
