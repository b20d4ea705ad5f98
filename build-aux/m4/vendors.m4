# MPT_VENDORS
# Decides which MPIs get a wrapper. Substitutes their names as WRAPPERS, the default first. Writes the
# path of each one's mpicc to wrapper/NAME.mpicc, where it needs no quoting, and its settings to
# wrapper/NAME.conf.
AC_DEFUN([MPT_VENDORS], [
AC_ARG_WITH([mpi],
  [AS_HELP_STRING([--with-mpi=NAME=MPICC,...],
    [build a wrapper for each of these MPIs; the first is the default. MPICC may also be a pkg-config
     package, as in mpich.pc @<:@mpicc.mpich, mpicc.openmpi and mpicc, as far as they are in PATH@:>@])
AS_HELP_STRING([--without-mpi], [build no wrapper])])

WRAPPERS=
AS_MKDIR_P([wrapper])

# mpt_ask_header MPICC KEY: prints the MPI's name, or how its launcher would answer --version.
mpt_ask_header() {
  cat >conftest.c <<_EOF
@%:@include <mpi.h>
@%:@if defined OPEN_MPI
mpt_name openmpi
mpt_launcher (Open MPI) OMPI_MAJOR_VERSION
@%:@elif defined I_MPI_VERSION
mpt_name intel
mpt_launcher Intel(R) MPI
@%:@elif defined MVAPICH_VERSION || defined MVAPICH2_VERSION
mpt_name mvapich
mpt_launcher HYDRA
@%:@elif defined MPICH_VERSION
mpt_name mpich
mpt_launcher HYDRA
@%:@else
mpt_name system
@%:@endif
_EOF
  "$[1]" -E -P conftest.c >conftest.i && sed -n "s/^mpt_$[2] //p" conftest.i
  rm -f conftest.c conftest.i
} 2>&AS_MESSAGE_LOG_FD

# mpt_vendor_name MPICC: prints nothing for a trampoline's own mpicc, or one that has no mpi.h.
mpt_vendor_name() {
  "$[1]" -show 2>&AS_MESSAGE_LOG_FD | grep -e '-l[[a-z]]*trampoline' >/dev/null || mpt_ask_header "$[1]" name
}

# mpt_add_vendor NAME MPICC [[LAUNCHER]]: by default the launcher is the one beside MPICC.
mpt_add_vendor() {
  AS_CASE([" $WRAPPERS "], [*" $[1] "*], [AC_MSG_ERROR([--with-mpi has the name $[1] twice])])
  WRAPPERS="${WRAPPERS:+$WRAPPERS }$[1]"
  AS_ECHO(["$[2]"]) >"wrapper/$[1].mpicc"
  AC_MSG_NOTICE([the wrapper $[1] is built with $[2]])
  mpt_settings=wrapper/$[1].conf mpt_compiler=$[2]
  AS_IF([test $[#] = 3], [set -- --mpiexec "$[3]"], [set -- --mpicc "$[2]"])
  AS_IF([test "$cross_compiling" = yes], [set -- "$[@]" "`mpt_ask_header "$mpt_compiler" launcher`."])
  $SHELL "$srcdir/trampoline/commands/mpitrampoline/describe-launcher.sh" "$[@]" >"$mpt_settings" ||
    AC_MSG_ERROR([cannot write $mpt_settings])
}

# mpt_add_package NAME PACKAGE: makes an mpicc from CC and the flags that pkg-config gives.
mpt_add_package() {
  mpt_cflags=`$PKG_CONFIG --cflags "$[2]"` && mpt_libs=`$PKG_CONFIG --libs "$[2]"` ||
    AC_MSG_ERROR([--with-mpi: pkg-config does not know the package $[2]; set PKG_CONFIG_PATH to its folder])
  printf '@%:@!/bin/sh\nexec %s %s "$[@]" %s\n' "$CC" "$mpt_cflags" "$mpt_libs" >conftest.sh
  cmp -s conftest.sh "wrapper/$[1].cc" || rm -rf "built-wrappers/$[1]"
  chmod +x conftest.sh && mv conftest.sh "wrapper/$[1].cc"

  # /usr/bin/mpiexec may be any MPI's.
  mpt_bin=`PKG_CONFIG_SYSROOT_DIR= $PKG_CONFIG --variable=prefix "$[2]"`/bin
  mpt_launcher=$WRAPPER_SYSROOT$mpt_bin/mpiexec
  test "$mpt_bin" != /usr/bin || mpt_launcher=$mpt_launcher.`mpt_ask_header "wrapper/$[1].cc" name`
  test -f "$mpt_launcher" || mpt_launcher=
  mpt_add_vendor "$[1]" "`pwd`/wrapper/$[1].cc" "$mpt_launcher"
}

# An mpicc in PATH is the build machine's.
AS_CASE([$cross_compiling,$with_mpi],
  [yes,yes], [AC_MSG_ERROR([a cross build must name its MPIs, as in --with-mpi=mpich=mpich.pc])],
  [yes,], [AC_MSG_WARN([a cross build has no wrapper unless you name its MPI, as in --with-mpi=mpich=mpich.pc])
    with_mpi=no])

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
    AS_CASE([$mpt_item], [*.pc],
      [mpt_package=${mpt_item@%:@*=}
       AS_CASE([$mpt_package], [*/*], [], [mpt_package=${mpt_package%.pc}])
       mpt_add_package "$mpt_name" "$mpt_package"
       continue])
    mpt_mpicc=`command -v "${mpt_item@%:@*=}"` && test -f "$mpt_mpicc" && test -x "$mpt_mpicc" ||
      AC_MSG_ERROR([--with-mpi: '${mpt_item@%:@*=}' is not a command])
    AS_CASE([$mpt_mpicc], [/*], [], [mpt_mpicc=`pwd`/$mpt_mpicc])
    mpt_add_vendor "$mpt_name" "$mpt_mpicc"
  done])
AC_SUBST([WRAPPERS])
])
