## The guard of the releases builds them from git, so .ci/run starts it, and `make check` does not.

EXTRA_DIST += tests/release/commits tests/release/promises tests/release/run
