AC_PREREQ([2.69])
AC_INIT([mpi-trampoline], [0.1.0])
AC_CONFIG_SRCDIR([include/mpitrampoline-wrapper.h])
AC_CONFIG_AUX_DIR([build-aux/autotools])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_LN_S
AC_ARG_ENABLE([fortran],
  [AS_HELP_STRING([--disable-fortran], [do not build the Fortran bindings])])
AS_IF([test "$enable_fortran" = no], [FC=no])
AC_PROG_FC
AS_IF([test "$FC" = no], [FC=])
AM_PROG_AR
AC_PROG_RANLIB
AC_CANONICAL_HOST
MPT_CROSS

AC_ARG_WITH([handles],
  [AS_HELP_STRING([--with-handles=late|constant],
    [the predefined handles of plain mpicc and of the pkg-config files @<:@late@:>@])],
  [], [with_handles=late])
AS_CASE([$with_handles], [late | constant], [],
  [AC_MSG_ERROR([--with-handles takes late or constant, not '$with_handles'])])
AC_SUBST([DEFAULT_HANDLES], [$with_handles])
AC_ARG_ENABLE([pkgconfig-aliases],
  [AS_HELP_STRING([--disable-pkgconfig-aliases],
    [leave out mpi.pc, ompi-c.pc and the other pkg-config names that MPIs install])])
AM_CONDITIONAL([PKGCONFIG_ALIASES], [test "$enable_pkgconfig_aliases" != no])

AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_once], [pthread])
PKG_PROG_PKG_CONFIG
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

MPT_VENDORS
MPT_FFI
AC_ARG_ENABLE([foreign],
  [AS_HELP_STRING([--disable-foreign],
    [do not build the interfaces through which binaries of MPICH and Open MPI run])])
AS_IF([test "$enable_foreign,$have_ffi" = yes,no],
  [AC_MSG_ERROR([--enable-foreign needs libffi: install libffi-dev])])
AM_CONDITIONAL([FOREIGN], [test "$enable_foreign" != no && test "$have_ffi" = yes])
AC_ARG_ENABLE([prebuilt],
  [AS_HELP_STRING([--disable-prebuilt],
    [do not build the wrappers through which an MPI is used without compiling for it])])
AM_CONDITIONAL([PREBUILT], [test "$enable_prebuilt" != no && test "$have_ffi" = yes])
MPT_FORTRAN

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_MSG_NOTICE([wrappers: ${WRAPPERS:-none; add one later with mpitrampoline wrap}])
AC_MSG_NOTICE([Fortran compiler: ${FC:-none; the bindings are left out}])
