# MPT_CROSS
# What a cross build needs: a compiler for the generator, and the folder that stands for the target's
# root.
AC_DEFUN([MPT_CROSS], [
AC_ARG_VAR([CC_FOR_BUILD], [in a cross build, the C compiler of the build machine @<:@cc@:>@])
AC_ARG_VAR([CFLAGS_FOR_BUILD], [its flags])
AC_ARG_VAR([LDFLAGS_FOR_BUILD], [its linker flags])
AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])
AS_IF([test "$cross_compiling" = yes], [
  : "${CC_FOR_BUILD:=cc}"
  AC_MSG_CHECKING([whether $CC_FOR_BUILD makes programs for the build machine])
  echo 'int main(void) { return 0; }' >conftest.c
  AS_IF([{ $CC_FOR_BUILD $CFLAGS_FOR_BUILD $LDFLAGS_FOR_BUILD -o conftest conftest.c && ./conftest; } \
    >&AS_MESSAGE_LOG_FD 2>&1], [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([the generator needs a C compiler for the build machine: set CC_FOR_BUILD])])
  rm -f conftest conftest.c])

AC_ARG_WITH([sysroot],
  [AS_HELP_STRING([--with-sysroot@<:@=FOLDER@:>@], [the target's root @<:@the compiler's own@:>@])])
AS_CASE([$with_sysroot], [yes], [with_sysroot=`$CC -print-sysroot`], [no], [with_sysroot=])
WRAPPER_SYSROOT=
AS_IF([test -n "$with_sysroot"], [
  WRAPPER_SYSROOT=`cd "$with_sysroot" && pwd -P` || AC_MSG_ERROR([--with-sysroot needs a folder])
  WRAPPER_SYSROOT=${WRAPPER_SYSROOT%/}
  export PKG_CONFIG_SYSROOT_DIR="${PKG_CONFIG_SYSROOT_DIR:-$WRAPPER_SYSROOT}"])
export WRAPPER_SYSROOT
AC_SUBST([WRAPPER_SYSROOT])
])
