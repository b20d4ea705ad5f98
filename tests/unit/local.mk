## Check suites for the generator and for the wrapper's conversions.

check_PROGRAMS += tests/unit/check-generator
tests_unit_check_generator_SOURCES = tests/unit/generator.c
tests_unit_check_generator_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
tests_unit_check_generator_LDADD = $(CHECK_LIBS)

wrapper_check_targets = $(WRAPPERS:%=check-wrapper-%)
.PHONY: $(wrapper_check_targets)
check_DATA += $(wrapper_check_targets)
$(wrapper_check_targets): check-wrapper-%: wrapper-%
	+@$(make_wrapper) -f $(abs_srcdir)/tests/unit/wrapper/check.mk \
	  CHECK_CFLAGS='$(CHECK_CFLAGS)' CHECK_LIBS='$(CHECK_LIBS)' check-wrapper

TESTS += tests/unit/check-generator tests/unit/check-wrappers
dist_check_SCRIPTS += tests/unit/check-wrappers
EXTRA_DIST += $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/tests/unit/wrapper/*))
