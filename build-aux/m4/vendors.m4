# MPT_VENDORS
# Decides which MPIs get a wrapper. Substitutes their names as WRAPPERS, the default first, and
# writes the path of each one's mpicc to wrapper/NAME.mpicc, where it needs no quoting.
AC_DEFUN([MPT_VENDORS], [
AC_ARG_WITH([mpi],
  [AS_HELP_STRING([--with-mpi=NAME=MPICC,...],
    [build a wrapper for each of these MPIs; the first is the default
     @<:@mpicc.mpich, mpicc.openmpi and mpicc, as far as they are in PATH@:>@])
AS_HELP_STRING([--without-mpi], [build no wrapper])])

WRAPPERS=
AS_MKDIR_P([wrapper])

# mpt_add_vendor NAME MPICC
mpt_add_vendor() {
  AS_CASE([" $WRAPPERS "], [*" $[1] "*], [AC_MSG_ERROR([--with-mpi has the name $[1] twice])])
  WRAPPERS="${WRAPPERS:+$WRAPPERS }$[1]"
  AS_ECHO(["$[2]"]) >"wrapper/$[1].mpicc"
  AC_MSG_NOTICE([the wrapper $[1] is built with $[2]])
}

# mpt_vendor_name MPICC: prints nothing for a trampoline's own mpicc, or one that has no mpi.h.
mpt_vendor_name() {
  cat >conftest.c <<_EOF
@%:@include <mpi.h>
@%:@if defined OPEN_MPI
mpt_name openmpi
@%:@elif defined I_MPI_VERSION
mpt_name intel
@%:@elif defined MVAPICH_VERSION || defined MVAPICH2_VERSION
mpt_name mvapich
@%:@elif defined MPICH_VERSION
mpt_name mpich
@%:@else
mpt_name system
@%:@endif
_EOF
  "$[1]" -show 2>&AS_MESSAGE_LOG_FD | grep -e '-l[[a-z]]*trampoline' >/dev/null ||
    "$[1]" -E conftest.c 2>&AS_MESSAGE_LOG_FD >conftest.i && sed -n 's/^mpt_name //p' conftest.i
  rm -f conftest.c conftest.i
} 2>&AS_MESSAGE_LOG_FD

AS_CASE([$with_mpi],
[no], [],
[yes | ""], [
  for mpt_command in mpicc.mpich mpicc.openmpi mpicc; do
    mpt_mpicc=`command -v $mpt_command` || continue
    mpt_name=`mpt_vendor_name "$mpt_mpicc"`
    AS_CASE([$mpt_command], [mpicc.*], [mpt_name=${mpt_command@%:@mpicc.}])
    AS_IF([test -z "$mpt_name"],
      [AC_MSG_NOTICE([no wrapper for $mpt_mpicc: it is a trampoline's, or cannot read mpi.h])
       continue])
    AS_CASE([" $WRAPPERS "], [*" $mpt_name "*], [], [mpt_add_vendor "$mpt_name" "$mpt_mpicc"])
  done
  AS_IF([test "$with_mpi" = yes && test -z "$WRAPPERS"],
    [AC_MSG_ERROR([no mpicc is in PATH: give one as --with-mpi=NAME=MPICC])])],
[
  mpt_rest=$with_mpi,
  while test -n "$mpt_rest"; do
    mpt_item=${mpt_rest%%,*} mpt_rest=${mpt_rest@%:@*,}
    mpt_name=${mpt_item%%=*}
    AS_CASE([$mpt_name], ["$mpt_item" | "" | [[!A-Za-z0-9]]* | *[[!A-Za-z0-9._+-]]*],
      [AC_MSG_ERROR([--with-mpi takes NAME=MPICC, such as mpich=/opt/mpich/bin/mpicc, not '$mpt_item'])])
    mpt_mpicc=`command -v "${mpt_item@%:@*=}"` && test -f "$mpt_mpicc" && test -x "$mpt_mpicc" ||
      AC_MSG_ERROR([--with-mpi: '${mpt_item@%:@*=}' is not a command])
    AS_CASE([$mpt_mpicc], [/*], [], [mpt_mpicc=`pwd`/$mpt_mpicc])
    mpt_add_vendor "$mpt_name" "$mpt_mpicc"
  done])
AC_SUBST([WRAPPERS])
])
