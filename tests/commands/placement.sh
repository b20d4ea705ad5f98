#!/bin/sh
# Our mpiexec's options, in both families' spellings, with real launchers on two hosts.
# Arguments name the launchers; by default they are Debian's two.
# shellcheck source=tests/commands/cluster.sh disable=SC2016
. "${top_srcdir:?}/tests/commands/cluster.sh"
[ $# -gt 0 ] || { need_debian_vendors && set -- /usr/bin/mpiexec.mpich /usr/bin/mpiexec.openmpi; }

script rank 'echo "$(hostname)${VALUE+=$VALUE}" >>"${0%/*}/ranks"'
# starts RANKS OPTION...: RANKS is the sorted list of each one's host, and its value of VALUE.
starts() {
  expected=$1
  shift
  : >ranks
  succeeds job mpiexec "$@" "$scratch/rank"
  [ "$(sort ranks | paste -sd ' ')" = "$expected" ] || fail "the ranks were: $(cat ranks)"
}

printf 'first:1\nsecond:3\n' >hydra.txt
printf '\357\273\277# edited\r\nfirst slots=1\r\nsecond slots=3 max_slots=4\r\n' >'open mpi.txt'
mkdir wrapper
: >wrapper/libwrapper.so
export MPITRAMPOLINE_LIB="$scratch/wrapper/libwrapper.so"

for launcher; do
  "$STAGE/share/mpi-trampoline/describe-launcher.sh" --mpiexec "$launcher" | tee wrapper/wrapper.conf
  starts 'first first first' --oversubscribe -n 3
  starts 'first first first' -ppn 3 -n 3
  starts 'first second second second' -H first:1,second:3 -n 4
  starts 'first second' --host first,second -n 2
  starts 'first first second second' -host first,second -n 4
  starts 'first first first second second second' -hosts first,second -ppn 3
  starts 'first second' --host first:2,second:2 -N 1 -n 2
  starts 'first second' -H first:2,second:2 --map-by ppr:1:node -n 2
  starts 'first second second second' -machinefile hydra.txt -n 4
  starts 'first second second second' --hostfile 'open mpi.txt' -n 4
  starts 'first second' -f hydra.txt -ppn 1 -n 2
  starts 'first=a "b" $c second=a "b" $c' -H first,second -x 'VALUE=a "b" $c' -n 2
  starts 'first=all second=all' -H first,second -genv VALUE all -n 1 "$scratch/rank" : -n 1
  starts 'first=all second=own' -H first,second -genv VALUE all -n 1 "$scratch/rank" : -env VALUE own -n 1
  (export VALUE=mine && starts 'second=mine' -H second -x VALUE -n 1)
done
