# MPT_FFI: sets have_ffi, FFI_CFLAGS and FFI_LIBS. In a cross build pkg-config may answer for the build
# machine, so only a link test counts.
AC_DEFUN([MPT_FFI], [
have_ffi=no
# mpt_try_ffi CFLAGS LIBS
mpt_try_ffi() {
  test "$have_ffi" = no || return 0
  mpt_cppflags=$CPPFLAGS mpt_libs=$LIBS mpt_ffi_cflags=$[1] mpt_ffi_libs=$[2]
  CPPFLAGS="$CPPFLAGS $[1]" LIBS="$[2] $LIBS"
  AC_MSG_CHECKING([for libffi with $[1] $[2]])
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[@%:@include <ffi.h>]],
      [[void *code; return !ffi_closure_alloc(sizeof(ffi_closure), &code);]])],
    [have_ffi=yes FFI_CFLAGS=$mpt_ffi_cflags FFI_LIBS=$mpt_ffi_libs])
  AC_MSG_RESULT([$have_ffi])
  CPPFLAGS=$mpt_cppflags LIBS=$mpt_libs
}

mpt_given=$FFI_CFLAGS$FFI_LIBS
PKG_CHECK_MODULES([FFI], [libffi], [mpt_try_ffi "$FFI_CFLAGS" "$FFI_LIBS"], [:])
AS_IF([test -z "$mpt_given"], [
  mpt_try_ffi "" -lffi
  mpt_arch=`$CC -print-multiarch 2>/dev/null`
  test -z "$WRAPPER_SYSROOT" ||
    mpt_try_ffi "-I$WRAPPER_SYSROOT/usr/include/$mpt_arch" "-L$WRAPPER_SYSROOT/usr/lib/$mpt_arch -lffi"])
AS_IF([test "$have_ffi" = no], [
  FFI_CFLAGS= FFI_LIBS=
  AS_IF([test "$cross_compiling" = yes && test -n "$WRAPPERS" -o "$enable_foreign" != no],
    [AC_MSG_ERROR([no libffi links for $host: install the target's, and name its root with --with-sysroot, or set FFI_CFLAGS and FFI_LIBS. Only --without-mpi --disable-foreign needs none])],
    [test -n "$WRAPPERS"],
    [AC_MSG_ERROR([wrappers need libffi: install libffi-dev, or configure --without-mpi])])])
])
