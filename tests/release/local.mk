## The guard of the releases builds them from git, so .ci/run starts it, and `make check` does not.

EXTRA_DIST += tests/release/corrected tests/release/stored_constants.c tests/release/stored_constants.f90 \
  tests/release/commits tests/release/promises tests/release/run
