#!/bin/sh
# Each job line gives every rank, through our mpiexec and on every launcher, what it gives under its
# own family's launcher: the host, the job's size, its place on the host, its folder and its variables.
# Arguments name the launchers; by default they are Debian's two.
# shellcheck source=tests/commands/cluster.sh disable=SC2016
. "${top_srcdir:?}/tests/commands/cluster.sh"
need_debian_vendors
[ $# -gt 0 ] || set -- /usr/bin/mpiexec.mpich /usr/bin/mpiexec.openmpi

# It reads the variables of the family whose line it is.
script rank 'case $1 in' \
  'mpich) place="$PMI_RANK/$PMI_SIZE $MPI_LOCALRANKID/$MPI_LOCALNRANKS" ;;' \
  '*) place="$OMPI_COMM_WORLD_RANK/$OMPI_COMM_WORLD_SIZE $OMPI_COMM_WORLD_LOCAL_RANK/$OMPI_COMM_WORLD_LOCAL_SIZE" ;;' \
  'esac' 'echo "$place $(hostname) $(pwd -P) ${VALUE-none} ${2:+$EXPORTED}" >>"${0%/*}/ranks"'
mkdir work wrapper
: >wrapper/libwrapper.so
printf 'first:1\nsecond:2\n' >hydra.txt
printf 'first slots=1\nsecond slots=2\n' >open-mpi.txt
printf -- '-n 1 %s mpich\n-n 2 -env VALUE own %s mpich\n' "$scratch/rank" "$scratch/rank" >hydra.programs
printf -- '-n 1 -H first %s openmpi\n' "$scratch/rank" >open-mpi.programs
export MPITRAMPOLINE_LIB="$scratch/wrapper/libwrapper.so" EXPORTED='a "b" $c'

# FAMILY, then the line. @ is the rank's command, and @@ also prints the exported variable.
cat >lines <<'END'
mpich -hosts first:1,second:1 -n 2 @@
mpich -hosts second,first -ppn 1 -n 2 @
mpich -hosts first,second -ppn 1 -n 4 @
mpich -hosts first,second -ppn 2 -n 3 @
mpich -hosts first:1,second:2 -n 5 @
mpich -f hydra.txt -n 3 -wdir SCRATCH/work @
mpich -f hydra.txt -n 6 -genvall @@
mpich -hosts first,second -ppn 1 -genv VALUE all -n 1 @ : -n 1 -env VALUE own @
mpich -hosts second:2,first:1 -n 1 @ : -n 3 @
mpich -f hydra.txt -configfile hydra.programs
openmpi -H first:2,second:2 -n 4 @
openmpi -H first:2,second:2 --map-by node -n 4 @
openmpi -H first:2,second:2 -N 1 -n 2 -wd SCRATCH/work @
openmpi --hostfile open-mpi.txt -n 3 -x VALUE=1 -x VALUE=2 @
openmpi --hostfile open-mpi.txt -n 3 -x EXPORTED --mca btl self,tcp --tag-output @@
openmpi --app open-mpi.programs
END

# ranks_of FAMILY LINE LAUNCHER: leaves them in `sorted`
ranks_of() {
  : >ranks
  # shellcheck disable=SC2046 # a list of words
  succeeds job "$3" $(echo "$2" | sed "s,@@,@ exported,; s,@,SCRATCH/rank $1,g; s,SCRATCH,$scratch,g")
  sort ranks >sorted
  [ -s sorted ] || fail 'no rank has run'
}

number=0
while read -r family line; do
  ranks_of "$family" "$line" "mpiexec.$family"
  mv sorted expected.$((number += 1))
done <lines

for launcher; do
  "$STAGE/share/mpi-trampoline/describe-launcher.sh" --mpiexec "$launcher" | tee wrapper/wrapper.conf
  number=0
  while read -r family line; do
    ranks_of "$family" "$line" mpiexec
    diff expected.$((number += 1)) sorted >output || fail "$launcher differs on: $line"
  done <lines
  # Lines that mix the spellings, or that the launcher of one family would refuse.
  ranks_of mpich '--oversubscribe -hosts first,second -ppn 1 -n 4 @' mpiexec
  diff expected.3 sorted >output || fail "$launcher does not take the hosts in turns"
  ranks_of mpich '-hosts first,second -genv VALUE 1 -genv VALUE 2 -n 2 @' mpiexec
  [ "$(grep -c ' 2 $' sorted)" = 2 ] || fail "$launcher does not keep the last value"
  (export OMPI_MCA_mca_base_env_list=VALUE=listed MPITRAMPOLINE_HIDDEN_COMM=1 &&
    succeeds job mpiexec -H second -n 1 printenv MPITRAMPOLINE_HIDDEN_COMM EXPORTED)
  prints 1 "$EXPORTED"
  succeeds job mpiexec -H second -n 1 sh -c 'cat /proc/[0-9]*/cmdline 2>/dev/null; :'
  omits "$EXPORTED"
done
