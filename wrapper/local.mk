## Builds wrapper/NAME/libwrapper.so for each MPI that configure chose, and installs the sources
## from which `mpitrampoline wrap` builds more.

include wrapper/sources.mk

wrapperdir = $(libdir)/trampoline
wrapper_build_targets = $(WRAPPERS:%=wrapper-%)

nobase_dist_pkgdata_DATA = $(wrapper_sources) include/mpitrampoline-wrapper.h
nobase_nodist_pkgdata_DATA = $(generated_wrapper_sources)

## A wrapper or bindings are built from every source that is there, so an earlier release must leave
## none behind.
install_targets += install-wrapper-sources
install-wrapper-sources:
	test ! -d "$(DESTDIR)$(pkgdatadir)" || { cd "$(DESTDIR)$(pkgdatadir)" && \
	  for file in wrapper/*.[ch] */*/*.[ch] */*/*/*.[ch]; do \
	    test -e "$(abs_srcdir)/$$file" || rm -f "$$file"; \
	  done; }

## wrapper.mk knows what is out of date. It gets the path of mpicc through the environment, so
## that make never splits it.
make_wrapper = VENDOR_MPICC=$$(cat wrapper/$*.mpicc) && export VENDOR_MPICC && \
  $(MAKE) --no-print-directory -C built-wrappers/$* -f $(abs_srcdir)/wrapper/wrapper.mk \
  srcdir=$(abs_srcdir)/wrapper generated=$(abs_builddir)/generated \
  include=$(abs_srcdir)/include MPICC='"$$$$VENDOR_MPICC"' CC='$(CC)' CFLAGS='$(CFLAGS)' \
  LDFLAGS='$(LDFLAGS)' FFI_CFLAGS='$(FFI_CFLAGS)' FFI_LIBS='$(FFI_LIBS)' \
  WRAPPER_SYSROOT='$(WRAPPER_SYSROOT)'

all_targets += $(wrapper_build_targets)
$(wrapper_build_targets): wrapper-%: built-wrappers/%/wrapper.conf $(generated_wrapper_sources)
	+@$(make_wrapper) || { \
	  echo "*** The wrapper '$*' did not build with $$VENDOR_MPICC." >&2; \
	  echo "*** To leave it out, configure --with-mpi=NAME=MPICC,... or --without-mpi." >&2; \
	  exit 1; }

## After each configure the name may stand for another MPI, so the wrapper starts afresh if it does.
built-wrappers/%/wrapper.conf: wrapper/%.mpicc wrapper/%.conf
	$(AM_V_GEN){ cmp -s $< $(@D)/mpicc.path || rm -rf $(@D); } && $(MKDIR_P) $(@D) && \
	  cp $< $(@D)/mpicc.path && cp wrapper/$*.conf $@

## A default that the site has chosen since the last installation stays.
install_targets += install-wrappers
install-wrappers: $(wrapper_build_targets)
	$(MKDIR_P) "$(DESTDIR)$(wrapperdir)"
	set -e; for name in $(WRAPPERS); do \
	  $(MKDIR_P) "$(DESTDIR)$(wrapperdir)/$$name"; \
	  $(INSTALL_PROGRAM) built-wrappers/$$name/libwrapper.so "$(DESTDIR)$(wrapperdir)/$$name"; \
	  $(INSTALL_DATA) built-wrappers/$$name/wrapper.conf "$(DESTDIR)$(wrapperdir)/$$name"; \
	done
	test -z "$(WRAPPERS)" || test -e "$(DESTDIR)$(wrapperdir)/default.conf" || { umask 022; \
	  printf 'format = 1\ndefault = %s\n' $(firstword $(WRAPPERS)) \
	    >"$(DESTDIR)$(wrapperdir)/default.conf"; }

uninstall_targets += uninstall-wrappers
uninstall-wrappers:
	for name in $(WRAPPERS); do rm -rf "$(DESTDIR)$(wrapperdir)/$$name"; done
	rm -f "$(DESTDIR)$(wrapperdir)/default.conf"

clean_targets += clean-wrappers
clean-wrappers:
	rm -rf built-wrappers
DISTCLEANFILES += wrapper/*.mpicc wrapper/*.conf wrapper/*.cc
