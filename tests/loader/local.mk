## The loader: Check suites on dummy vendors, then scripts on the real ones.

loader_scripts = tests/loader/allocator.test tests/loader/container.test tests/loader/exports.test \
  tests/loader/headers.test tests/loader/mixing.test tests/loader/native.test \
  tests/loader/privileged.test tests/loader/settings.test tests/loader/vendors.test
TESTS += tests/loader/check-loader $(loader_scripts)
dist_check_SCRIPTS += $(loader_scripts)

check_PROGRAMS += tests/loader/check-loader
tests_loader_check_loader_SOURCES = tests/loader/support.c tests/loader/support.h \
  tests/loader/binding.c tests/loader/handles.c tests/loader/isolation.c tests/loader/refusals.c \
  tests/loader/table.c tests/loader/unusual_vendors.c
tests_loader_check_loader_CPPFLAGS = $(AM_CPPFLAGS) \
  -DDUMMIES='"$(abs_builddir)/tests/loader/built"' \
  -DTRAMPOLINE='"$(abs_builddir)/trampoline/libtrampoline.so.0"'
tests_loader_check_loader_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
tests_loader_check_loader_LDADD = $(CHECK_LIBS)

.PHONY: loader-dummies
check_DATA += loader-dummies
loader-dummies: $(libtrampoline) trampoline/libmpi_abi.so.1
	$(AM_V_GEN)$(MKDIR_P) tests/loader/built && \
	$(MAKE) -s -C tests/loader/built -f $(abs_srcdir)/tests/loader/dummies/dummies.mk \
	  srcdir=$(abs_srcdir)/tests/loader/dummies builddir=$(abs_builddir) CC='$(CC)' \
	  CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)'

clean_targets += clean-loader-tests
clean-loader-tests:
	rm -rf tests/loader/built

EXTRA_DIST += tests/loader/common.sh tests/loader/dummies tests/loader/programs \
  tests/loader/glibc-2.28 tests/loader/standard-abi
