#!/bin/sh
# The job with which mpitrampoline wrap tests a wrapper. A make that copies one saves the builds.
# shellcheck source=tests/commands/common.sh
. "${top_srcdir:?}/tests/commands/common.sh"
need_debian_vendors

mkdir bin
script bin/make "cp '$STAGE/lib/trampoline/mpich/libwrapper.so' ."
PATH=$scratch/bin:$PATH

succeeds job mpitrampoline wrap mine --user --mpicc mpicc.mpich
prints 'rank 0 of 2 works' 'rank 1 of 2 works' "$user_wrappers/mine/libwrapper.so"

cp -a "$user_wrappers" before
exits 1 job mpitrampoline wrap mine --mpicc mpicc.mpich --mpiexec mpiexec.openmpi
prints "the launcher is not this MPI's" 'Nothing was installed'
script idle-launcher 'exit 0'
exits 1 mpitrampoline wrap mine --mpicc mpicc.mpich --mpiexec ./idle-launcher
script bin/make 'echo junk >libwrapper.so'
exits 1 mpitrampoline wrap mine --mpicc mpicc.mpich && prints 'does not load'
succeeds diff -r before "$user_wrappers"
