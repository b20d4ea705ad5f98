## What profilers and language bindings assume of mpi.h.

TESTS += tests/consumers/header.sh
dist_check_SCRIPTS += tests/consumers/header.sh
EXTRA_DIST += tests/consumers/older_names.c
