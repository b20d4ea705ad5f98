## One wrapper for each interface, built with no MPI, from an mpi.h that is generated.

prebuilt_interfaces = mpich openmpi standard
prebuilt_targets = $(prebuilt_interfaces:%=prebuilt-%)
prebuiltdir = $(libdir)/trampoline-prebuilt

prebuilt-wrappers/standard/header/mpi.h: $(generator_inputs)
	$(call generate,standard-mpi.h)
prebuilt-wrappers/%/header/mpi.h: $(srcdir)/trampoline/foreign/%.txt $(generator_inputs)
	$(call generate,vendor-mpi.h,$<)

$(prebuilt_targets): prebuilt-%: prebuilt-wrappers/%/header/mpi.h $(generated_wrapper_sources)
	+@$(MAKE) --no-print-directory -C prebuilt-wrappers/$* -f $(abs_srcdir)/wrapper/wrapper.mk \
	  srcdir=$(abs_srcdir)/wrapper generated=$(abs_builddir)/generated include=$(abs_srcdir)/include \
	  MPICC='$(CC)' CC='$(CC)' MPI_INCLUDE=header CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' \
	  FFI_CFLAGS='$(FFI_CFLAGS)' FFI_LIBS='$(FFI_LIBS) $(LIBS)' prebuilt.so

if PREBUILT
all_targets += $(prebuilt_targets)
install_targets += install-prebuilt-wrappers
uninstall_targets += uninstall-prebuilt-wrappers
endif

install-prebuilt-wrappers: $(prebuilt_targets)
	$(MKDIR_P) "$(DESTDIR)$(prebuiltdir)"
	set -e; for name in $(prebuilt_interfaces); do \
	  $(INSTALL_PROGRAM) prebuilt-wrappers/$$name/prebuilt.so "$(DESTDIR)$(prebuiltdir)/$$name.so"; \
	done

uninstall-prebuilt-wrappers:
	for name in $(prebuilt_interfaces); do rm -f "$(DESTDIR)$(prebuiltdir)/$$name.so"; done

clean_targets += clean-prebuilt-wrappers
clean-prebuilt-wrappers:
	rm -rf prebuilt-wrappers
