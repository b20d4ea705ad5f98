## The MPI programs run against an installation: see tests/run and docs/internals/testing.md.

EXTRA_DIST += $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/tests/mpi/*.[ch])) tests/mpi/run \
  tests/mpi/checked-only \
  tests/run tests/job-environment.sh tests/sanitize tests/vendors \
  build-aux/checkout.sh build-aux/debian-packages.txt
