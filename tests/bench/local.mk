## `make bench` compares the staged installation with native MPI. PARTS picks some of it.

.PHONY: bench
bench: stage
	$(srcdir)/tests/bench/run stage tests/bench/built $(PARTS)

clean_targets += clean-bench
clean-bench:
	rm -rf tests/bench/built

EXTRA_DIST += tests/bench/calls.c tests/bench/clock.h tests/bench/compare.awk tests/bench/pair.c \
  tests/bench/fortran_calls.F90 tests/bench/passing_tool.c tests/bench/patterns.h tests/bench/provided.c \
  tests/bench/path-calls tests/bench/run tests/bench/startup.c tests/bench/threads.c
