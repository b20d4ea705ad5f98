EXTRA_DIST += tests/mpich-suite/adapt tests/mpich-suite/build.mk tests/mpich-suite/caps \
	tests/mpich-suite/compare.awk tests/mpich-suite/list.awk tests/mpich-suite/run \
	tests/mpich-suite/run-batch tests/mpich-suite/yield.c
