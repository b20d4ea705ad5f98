## The examples are built with the installed mpicc, as a user would.

EXTRA_DIST += examples/hello.c examples/jacobi.c examples/profiler.c examples/run
TESTS += tests/examples.sh
dist_check_SCRIPTS += tests/examples.sh
