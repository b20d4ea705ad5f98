## The shared libraries. To Automake each is a program, named by its soname. Libtool would cost a
## sixth of the build's time, could not install to a prefix with a space, and would record the prefix.
##
##   shared_libraries += dir/libx.so.0
##   dir_libx_so_0_LDFLAGS = $(shared_library_ldflags)
## and, for one that needs libtrampoline:
##   dir_libx_so_0_LDFLAGS += $(link_trampoline)
##   EXTRA_dir_libx_so_0_DEPENDENCIES = $(libtrampoline)

shared_libraries =
## Each folder of a run path costs a rank some twenty system calls.
without_run_path = -shared -Wl,-soname,$(@F) -Wl,--enable-new-dtags
shared_library_ldflags = $(without_run_path) -Wl,-rpath,'$$ORIGIN'
libtrampoline = trampoline/libtrampoline.so.0
## $(call needing,LIBRARY): also if no symbol of it is used
needing = -Wl,--push-state,--no-as-needed,$(1),--pop-state -Wl,-rpath-link,trampoline
link_trampoline = $(call needing,$(libtrampoline))
## $(call all_of,ARCHIVE)
all_of = -Wl,--whole-archive,$(1),--no-whole-archive

install_targets += install-shared-libraries
install-shared-libraries: $(shared_libraries)
	$(MKDIR_P) "$(DESTDIR)$(libdir)"
	$(INSTALL_PROGRAM) $(filter %.so,$(shared_libraries)) "$(DESTDIR)$(libdir)"
	set -e; for name in $(notdir $(filter-out %.so,$(shared_libraries))); do \
	  $(INSTALL_PROGRAM) trampoline/$$name "$(DESTDIR)$(libdir)/$$name.0.0"; \
	  for link in $$name $${name%.*}; do ln -sf $$name.0.0 "$(DESTDIR)$(libdir)/$$link"; done; \
	done

uninstall_targets += uninstall-shared-libraries
uninstall-shared-libraries:
	for name in $(notdir $(shared_libraries)); do \
	  rm -f "$(DESTDIR)$(libdir)/$${name%.so*}.so" "$(DESTDIR)$(libdir)/$$name" "$(DESTDIR)$(libdir)/$$name.0.0"; \
	done
