#!/bin/sh
# mpicc, mpicxx, mpifort and their variants. The build fills in the values between @ signs.
set -euf

language='@language@'
always_constant='@always_constant@'
case $always_constant,${MPITRAMPOLINE_MPI_ABI:-@mpi_abi@} in
no,0) handles=late ;;
*) handles=constant ;;
esac

bindir=$(readlink -f -- "$0")
bindir=${bindir%/*}
includedir=$(realpath -ms -- "$bindir/@includedir@")
libdir=$(realpath -ms -- "$bindir/@libdir@")

case $language in
c) variable=MPITRAMPOLINE_CC compiler=${MPITRAMPOLINE_CC:-cc} option=-cc ;;
c++) variable=MPITRAMPOLINE_CXX compiler=${MPITRAMPOLINE_CXX:-c++} option=-cxx ;;
*) variable=MPITRAMPOLINE_FC compiler=${MPITRAMPOLINE_FC:-@fc@} option=-fc ;;
esac

fail() {
  printf 'mpitrampoline: %s\n' "$1" >&2
  exit "${2:-1}"
}

usage() {
  cat <<EOF
Usage: ${0##*/} [OPTION]... [COMPILER-ARGUMENT]...
Compile and link an MPI program that runs on any MPI for which there is a wrapper.

  -mpi-abi           use constant handles, the MPI 5.0 standard ABI; so does
                     MPITRAMPOLINE_MPI_ABI=1 (now: $handles handles)
  $(printf '%-17s' "$option=COMMAND")  use this compiler; so does $variable (now: $compiler)
  -show, -showme     print the command, and do not run it
  -compile-info, -link-info
                     the same, as if compiling or as if linking
  -showme:compile, -showme:link
                     print the flags that are added; so do -show-compile-info, -show-link-info
  -showme:command, -showme:incdirs, -showme:libdirs, -showme:libs, -showme:version
                     print that part
  --help             print this text

The compiler gets every other argument.
EOF
}

print_quoted() {
  rest=$1
  printf '"'
  while plain=${rest%%[\"\$\`\\]*} && [ "$plain" != "$rest" ]; do
    rest=${rest#"$plain"}
    printf '%s\\%.1s' "$plain" "$rest"
    rest=${rest#?}
  done
  printf '%s"' "$rest"
}

# Prints words as a shell would read them. The quotes open after -I and -L, where CMake wants them.
print_words() {
  separator=
  for word; do
    printf %s "$separator"
    separator=' '
    case $word in
    -[IL]*[!A-Za-z0-9_@%+=:,./-]*) printf %.2s "$word" && print_quoted "${word#-?}" ;;
    '' | *[!A-Za-z0-9_@%+=:,./-]*) print_quoted "$word" ;;
    *) printf %s "$word" ;;
    esac
  done
  echo
}

# Succeeds for an option of ours, and notes what it asks for.
take_option() {
  case $1 in
  -mpi-abi | -mpi_abi) handles=constant ;;
  "$option"=*) compiler=${1#*=} ;;
  -f77=* | -f90=*) [ "$language" = fortran ] && compiler=${1#*=} ;;
  -show | -showme | --showme) query=all ;;
  -compile-info | -compile_info) query=all links=no ;;
  -link-info | -link_info) query=all ;;
  -show-compile-info) query=compile ;;
  -show-link-info) query='link' ;;
  -showme:* | --showme:*) query=${1#*:} ;;
  --help) query=help ;;
  *) return 1 ;;
  esac
}

# Succeeds for a compiler's option whose value is the next argument.
takes_value() {
  case $1 in
  -[oxDIJLU] | -M[FQT] | -include | -isystem | -Xlinker | -Xassembler | -Xpreprocessor | -Xclang) ;;
  *) return 1 ;;
  esac
}

# Prints "${N}" for each argument that is the compiler's. With these the list is rebuilt in one step:
# `set -- "$@" ARGUMENT` for each would take quadratic time.
refer_to_compiler_arguments() {
  position=0 previous=
  for argument; do
    position=$((position + 1))
    if takes_value "$previous"; then argument=; fi
    # shellcheck disable=SC2016
    take_option "$argument" || printf ' "${%d}"' $position
    previous=$argument
  done
}

query='' links=yes has_input=no has_own_option=no previous=''
for argument; do
  if takes_value "$previous"; then
    argument=
  elif take_option "$argument"; then
    has_own_option=yes
  else
    case $argument in
    -c | -S | -E | -M | -MM | -fsyntax-only | -r) links=no ;;
    *.h | *.hh | *.hpp | *.hxx) ;;
    - | -l* | -Wl,* | [!-]*) has_input=yes ;;
    esac
  fi
  previous=$argument
done
[ $has_own_option = no ] || eval "set -- $(refer_to_compiler_arguments "$@")"
# With libraries added, `mpicc -v` would try to link a program.
[ $has_input = yes ] || [ -n "$query" ] || links=no

# Fortran's handles are constants with either table, so there the flag only picks the table.
[ "$handles" = late ] || [ "$language" = fortran ] || includedir=$includedir/mpi_abi
case $handles in
late) libraries=-ltrampoline ;;
*) libraries='-lmpi_abi -Wl,--push-state,--as-needed -ltrampoline -Wl,--pop-state' ;;
esac
case $language,$always_constant in
fortran,yes) libraries='-lmpifort_abi -lmpi_abi' ;;
fortran,*) libraries="-ltrampoline_fortran $libraries" ;;
esac

# Prints the directory of the bindings that `mpitrampoline fortran` has built for this compiler. They
# go by its file name, which is the last word that is no option.
find_fortran_bindings() {
  name=${compiler##*/}
  [ -f "$compiler" ] || for word in $compiler; do
    case $word in -*) ;; *) name=${word##*/} ;; esac
  done
  case ${XDG_DATA_HOME:-} in /*) data=$XDG_DATA_HOME ;; *) data=${HOME:-}/.local/share ;; esac
  for place in "$data/mpi-trampoline-fortran" "$libdir/trampoline-fortran"; do
    [ ! -f "$place/$name/mpi.mod" ] || { printf '%s\n' "$place/$name" && return; }
  done
  case $query,$name,@fc@ in
  ,*flang*,*gfortran* | ,*gfortran*,*flang*)
    echo "mpitrampoline: the modules suit only @fc@. To build them for $name: mpitrampoline fortran $name" >&2
    ;;
  esac
}
bindings=
[ "$language" != fortran ] || bindings=$(find_fortran_bindings)
[ "$always_constant,${bindings:+other}" != yes,other ] ||
  fail 'libmpifort_abi suits only @fc@. For another compiler, use mpifort -mpi-abi'
# flang has no -Xlinker, and other bindings may be for it under any name.
case $language,$bindings,$compiler in fortran,/* | fortran,*flang*) lacks_xlinker=yes ;; *) lacks_xlinker=no ;; esac

# Runs a command with the link flags added. A RUNPATH gives way to LD_LIBRARY_PATH, so a program
# can be pointed at another installation.
with_link_flags() {
  for directory in ${bindings:+"$bindings"} "$libdir"; do
    case $directory in
    *[!A-Za-z0-9_@%+=./-]*) by_wl=$lacks_xlinker ;;
    *) by_wl=yes ;;
    esac
    case $by_wl in
    no) set -- "$@" "-L$directory" -Xlinker -rpath -Xlinker "$directory" ;;
    yes) set -- "$@" "-L$directory" "-Wl,-rpath,$directory" ;;
    esac
  done
  # shellcheck disable=SC2086 # a list of words
  "$@" -Wl,--enable-new-dtags $libraries
}

# Runs a command with the compiler in front. A compiler is one path, or words such as "ccache gcc".
with_compiler() {
  action=$1
  shift
  # shellcheck disable=SC2086
  if [ -f "$compiler" ]; then set -- "$compiler" "$@"; else set -- $compiler "$@"; fi
  "$action" "$@"
}

run() {
  command -v -- "$1" >/dev/null ||
    fail "the compiler '$1' is not found. Install it, or set $variable to another" 127
  # exec keeps the process ID.
  [ "${MPITRAMPOLINE_INTERNAL_COMPILER_PID:-}" != $$ ] ||
    fail "the compiler '$1' leads back to this command. Set $variable to a plain compiler"
  export MPITRAMPOLINE_INTERNAL_COMPILER_PID=$$
  exec "$@"
}

whole_command() {
  action=$1
  shift
  set -- with_compiler "$action" ${bindings:+"-I$bindings"} "-I$includedir" "$@"
  if [ $links = yes ]; then with_link_flags "$@"; else "$@"; fi
}

case $query in
'') whole_command run "$@" ;;
all) whole_command print_words "$@" ;;
compile) print_words ${bindings:+"-I$bindings"} "-I$includedir" ;;
link) with_link_flags print_words ;;
command) with_compiler print_words ;;
incdirs) print_words ${bindings:+"$bindings"} "$includedir" ;;
libdirs) print_words ${bindings:+"$bindings"} "$libdir" ;;
libs) echo "$libraries" | sed 's/ -Wl,[^ ]*//g; s/-l//g' ;;
version) echo "${0##*/}: mpi-trampoline @version@ (Language: $language)" ;;
help) usage ;;
*) fail "there is no -showme:$query. '${0##*/} --help' lists the options" ;;
esac
