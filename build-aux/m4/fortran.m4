# MPT_FORTRAN: decides whether the Fortran bindings are built, and clears FC if they are not.
# It writes generated/fortran-descriptor.h, which includes the ISO_Fortran_binding.h of FC.
AC_DEFUN([MPT_FORTRAN], [
mpt_lack=
AS_IF([test -z "$FC"], [mpt_lack="a Fortran compiler: install gfortran, or set FC"], [
  AC_MSG_CHECKING([for the ISO_Fortran_binding.h of $FC])
  mpt_folder=no
  for mpt_candidate in "$($FC -print-file-name=include 2>/dev/null)" \
    "$($FC -print-resource-dir 2>/dev/null | sed 's|/lib\(64\)*/clang/.*||')/include/flang"; do
    test -f "$mpt_candidate/ISO_Fortran_binding.h" && mpt_folder=$mpt_candidate
  done
  AC_MSG_RESULT([$mpt_folder])
  AS_IF([test "$mpt_folder" = no], [mpt_lack="a recent gfortran or flang: set FC to one"],
    [test "$have_ffi" = no], [mpt_lack="libffi: install libffi-dev"])])
AS_IF([test -n "$mpt_lack"], [
  AS_CASE([$enable_fortran],
    [yes], [AC_MSG_ERROR([--enable-fortran needs $mpt_lack])],
    [no], [], [AC_MSG_WARN([the Fortran bindings need $mpt_lack])])
  FC=], [
  # Not by -I: gfortran's folder has all of gcc's own headers, and they do not suit another CC.
  mkdir -p generated
  printf '#pragma GCC system_header\n#include "%s/ISO_Fortran_binding.h"\n' "$mpt_folder" \
    >generated/fortran-descriptor.h
  test "${mpt_folder##*/}" = flang ||
    echo "#define GFORTRAN_VERSION $($FC -dumpversion | cut -d. -f1)" >>generated/fortran-descriptor.h])
AM_CONDITIONAL([HAVE_FORTRAN], [test -n "$FC"])
AM_CONDITIONAL([FORTRAN_IS_FLANG], [test "${mpt_folder##*/}" = flang])
])
