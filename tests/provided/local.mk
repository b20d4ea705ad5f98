## What the wrapper provides, where a program that passes on two ranks cannot show it.

TESTS += tests/provided/gpu-queries tests/provided/errors-abort.sh tests/provided/first-error.sh \
  tests/provided/large-counts.sh tests/provided/late-sender.sh tests/provided/mixed-job.sh
dist_check_SCRIPTS += tests/provided/errors-abort.sh tests/provided/first-error.sh \
  tests/provided/large-counts.sh tests/provided/late-sender.sh tests/provided/mixed-job.sh
EXTRA_DIST += tests/provided/aborts.c tests/provided/first_error.c tests/provided/missing_datatype.c \
  tests/provided/late_sender.c tests/provided/many_ranks.c tests/provided/sum.c

check_PROGRAMS += tests/provided/gpu-queries
tests_provided_gpu_queries_SOURCES = tests/provided/gpu_queries.c
tests_provided_gpu_queries_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
tests_provided_gpu_queries_LDADD = $(CHECK_LIBS) -ldl
