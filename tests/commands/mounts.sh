#!/bin/sh
# A root that has only the C library and what `mpitrampoline mounts` lists runs a program on that MPI.
# shellcheck source=tests/commands/common.sh disable=SC2016
. "${top_srcdir:?}/tests/commands/common.sh"
need_debian_vendors
unshare --map-root-user --mount true || { echo 'This test needs leave to make namespaces.' && exit 77; }

succeeds mpicc "$here/report.c" -o ours
succeeds mpicc.mpich "$here/report.c" -o theirs
system=$(dirname "$(cc -print-file-name=libc.so.6)")
# What any image has.
{
  ldd /bin/true | grep -o '/[^ ]*'
  realpath -s "$system"/ld*.so.?
  for part in m.so.6 dl.so.2 pthread.so.0 rt.so.1 util.so.1 resolv.so.2; do realpath -s "$system/lib$part"; done
  printf '%s\n' /dev /proc /sys /etc/passwd /etc/hosts "$scratch/ours" "$scratch/theirs"
} >image
script enter 'set -e' 'mkdir -p root && mount -t tmpfs none root && mkdir root/tmp' \
  'cat image listed | while IFS= read -r path; do' \
  '  if [ -d "$path" ]; then mkdir -p "root$path"; else mkdir -p "root${path%/*}" && touch "root$path"; fi' \
  '  mount --rbind "$path" "root$path"' 'done' 'exec "$(command -v chroot || echo /usr/sbin/chroot)" root "$@"'

for vendor in mpich openmpi; do
  mpitrampoline mounts $vendor >listed 2>output
  prints 'glibc'
  ! grep -E '/libc\.so|/ld-linux' listed || fail 'the C library is listed'
  for program in ours theirs; do
    succeeds job env MPITRAMPOLINE_LIB=$vendor OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_plm=isolated \
      unshare --map-root-user --mount ./enter "$STAGE/bin/mpitrampoline" run "$scratch/$program"
    prints 'rank 0 of 1'
    omits ERROR
  done
done
succeeds mpitrampoline mounts --apptainer mpich && prints "--bind '$STAGE:$STAGE:ro'"
succeeds mpitrampoline mounts --podman mpich && prints "--volume '$STAGE:$STAGE:ro'"
exits 1 mpitrampoline mounts typo && prints "no wrapper is named 'typo'"
