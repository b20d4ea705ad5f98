## Tools that are put into a program from outside: the user's, the profile, and the watch for a hang.

tool_tests = tests/tools/profile.sh tests/tools/stacking.sh tests/tools/stuck.sh
if FOREIGN
TESTS += $(tool_tests)
endif
EXTRA_DIST += $(tool_tests) tests/tools/counting_tool.c tests/tools/deadlocks.c \
  tests/tools/known_calls.c tests/tools/known_calls.F90
