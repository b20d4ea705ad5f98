## `make stage` installs into the build tree. Tests find that installation as $STAGE.

STAGE = $(abs_top_builddir)/stage
AM_TESTS_ENVIRONMENT = export STAGE='$(STAGE)' top_srcdir='$(abs_top_srcdir)' \
  top_builddir='$(abs_top_builddir)' WRAPPERS='$(WRAPPERS)';

## No test runs for ever, whatever it waits for.
LOG_COMPILER = timeout -k 10 900
TEST_LOG_COMPILER = $(LOG_COMPILER)

.PHONY: stage require-check
stage: all
	$(AM_V_GEN)rm -rf stage.tmp && \
	  $(MAKE) $(AM_MAKEFLAGS) install DESTDIR='$(abs_top_builddir)/stage.tmp' >/dev/null && \
	  rm -rf stage && mv "stage.tmp$(prefix)" stage && rm -rf stage.tmp

## Automake makes check_DATA before it runs any test.
check_DATA += require-check stage
require-check:
if !HAVE_CHECK
	@echo 'The tests need the Check library: install it, and configure again.' >&2; exit 1
endif

clean_targets += clean-stage
clean-stage:
	rm -rf stage stage.tmp
