## Tests of `mpitrampoline run`, and of mpiexec doing the same.

run_command_tests = \
  tests/run-command/check.sh \
  tests/run-command/covering.sh \
  tests/run-command/rule.sh \
  tests/run-command/plain-programs.sh \
  tests/run-command/refusals.sh \
  tests/run-command/routes.sh \
  tests/run-command/spawn.sh
if FOREIGN
TESTS += $(run_command_tests)
endif
EXTRA_DIST += $(run_command_tests) \
  tests/run-command/applications \
  tests/run-command/common.sh \
  tests/run-command/host.c \
  tests/run-command/newer_constant.c tests/run-command/own_limits.f90 tests/run-command/same-family \
  tests/run-command/probes.c \
  tests/run-command/ranks.c \
  tests/run-command/ranks.f90
