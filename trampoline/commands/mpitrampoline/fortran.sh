#!/bin/sh
# mpitrampoline fortran. The command runs this script, and tells it where things are.
set -eu

bindir=${MPITRAMPOLINE_INTERNAL_BINDIR:?run this as mpitrampoline fortran}
user_directory=${MPITRAMPOLINE_INTERNAL_USER:+$MPITRAMPOLINE_INTERNAL_USER-fortran}
site_directory=$MPITRAMPOLINE_INTERNAL_SITE-fortran
libdir=${MPITRAMPOLINE_INTERNAL_SITE%/*}
datadir=${0%/*}
# shellcheck source=trampoline/commands/mpitrampoline/building.sh
. "$datadir/building.sh"
# shellcheck source=/dev/null
. "$datadir/command-names.sh"
own_mpifort=$bindir/${mpifort_name:?}

read_arguments() {
  compiler='' place=''
  for argument; do
    case $argument,$compiler in
    --user,* | --site,*) place=$argument ;;
    [!-]*,) compiler=$argument ;;
    *) misuse "unexpected argument '$argument'" ;;
    esac
  done
  [ -n "$compiler" ] || misuse 'fortran needs a compiler'
  [ -x "$own_mpifort" ] || fail 'this installation was built without Fortran; configure it again with FC set'
  compiler=$(find_program fortran "$compiler")
  name=${compiler##*/}
  case $name in
  .* | *[!A-Za-z0-9._+-]*) fail "the file name '$name' has more than letters, digits and . _ + -; make a link with another" ;;
  esac
  ! "$compiler" -show 2>/dev/null </dev/null | grep -q -e -ltrampoline -e -lmpi ||
    fail "$compiler is an MPI's command; give a plain compiler"
  [ "$name" != "$(MPITRAMPOLINE_FC='' "$own_mpifort" -showme:command)" ] ||
    fail "the installed bindings are for $name already. For another compiler of that name, make a link with another"
  command -v make >/dev/null || fail 'building the bindings needs make; install it'
}

choose_directory() {
  [ -n "$place" ] || { [ -w "$libdir" ] && [ ! -e "$user_directory/$name" ] && place=--site; } || place=--user
  # shellcheck disable=SC2016 # for the dynamic linker
  if [ "$place" = --site ]; then
    directory=$site_directory RUN_PATH='$ORIGIN/../..'
  else
    directory=$user_directory RUN_PATH=$libdir
  fi
  need_directory "$directory"
}

# Not by -I: gfortran's folder has all of gcc's own headers, and they do not suit another CC.
find_descriptor_header() {
  descriptor_cflags=-DGFORTRAN_VERSION=$("$compiler" -dumpversion 2>/dev/null </dev/null | cut -d. -f1)
  header=$("$compiler" -print-file-name=include 2>/dev/null </dev/null || :)/ISO_Fortran_binding.h
  if ! "$compiler" --version 2>/dev/null </dev/null | grep -q '^GNU Fortran'; then
    descriptor_cflags=-DFORTRAN_PASSES_C_DESCRIPTORS
    header=$("$compiler" -print-resource-dir 2>/dev/null </dev/null | sed 's|/lib\(64\)*/clang/.*||')/include/flang/ISO_Fortran_binding.h
  fi
  [ -f "$header" ] || give_up "$compiler is no gfortran or flang with an ISO_Fortran_binding.h"
  ln -s -- "$header" ISO_Fortran_binding.h
  printf '%s\n' '#pragma GCC system_header' '#include "ISO_Fortran_binding.h"' >fortran-descriptor.h
}

# make cannot take spaces in paths, so it sees links, and the shell expands the rest.
build() {
  ln -s -- "$datadir" data
  ln -s -- "$libdir" lib
  eval "ln -s -- $(MPITRAMPOLINE_FC='' "$own_mpifort" -showme:incdirs) include"
  case ${CC:-} in mpicc* | */mpicc*) unset CC ;; esac
  export COMPILER="$compiler" RUN_PATH
  # shellcheck disable=SC2016
  interruptibly 0 env MAKEFLAGS= TMPDIR="$scratch" make -j"$(nproc)" -f data/trampoline/fortran/bindings.mk \
    'FC="$$COMPILER"' NAME="$name" DESCRIPTOR_CFLAGS="$descriptor_cflags" ||
    give_up "the bindings did not build. They need a C compiler and libffi's header (libffi-dev)"
  mkdir result
  mv ./*.mod libtrampoline_fortran* result
}

# Renaming leaves running programs their old files.
put_in_place() {
  trap '' HUP INT QUIT TERM
  [ "$place" = --user ] || chmod -R a+rX result "$directory"
  if [ -d "$directory/$name" ]; then mv -f result/* "$directory/$name"; else mv -T result "$directory/$name"; fi
  echo "$directory/$name"
  echo "Use them with $mpifort_name -fc=$compiler."
}

read_arguments "$@"
choose_directory
enter_scratch "$directory" "$name"
find_descriptor_header
echo "Building the Fortran bindings for $compiler"
build
put_in_place
