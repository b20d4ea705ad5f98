## The installed shared libraries. Libtool builds them but does not install them: it cannot take a
## prefix with a space, and it would record the prefix, which must stay free to move.
##
##   shared_libraries += dir/libx.la
##   dir_libx_la_LDFLAGS = $(shared_library_ldflags) -version-info 0:0:0
## and, for one that needs libtrampoline:
##   dir_libx_la_LDFLAGS += $(link_trampoline)
##   EXTRA_dir_libx_la_DEPENDENCIES = trampoline/libtrampoline.la

shared_libraries =
## Without some -rpath, Libtool makes an archive. The library does not record this one.
shared_library_ldflags = -rpath /nowhere -Wl,--enable-new-dtags -Wl,-rpath,'$$ORIGIN'
## Hidden from Libtool, which would add the build tree to the run path.
link_trampoline = -Wl,--push-state,--no-as-needed,trampoline/.libs/libtrampoline.so,--pop-state

install_targets += install-shared-libraries
install-shared-libraries: $(shared_libraries)
	$(MKDIR_P) "$(DESTDIR)$(libdir)"
	@set -e; for la in $(shared_libraries); do \
	  . ./$$la; set -- $$library_names; file=$$1; shift; \
	  echo " $(INSTALL_PROGRAM) $${la%/*}/.libs/$$file '$(DESTDIR)$(libdir)'"; \
	  $(INSTALL_PROGRAM) $${la%/*}/.libs/$$file "$(DESTDIR)$(libdir)"; \
	  for link do test $$link = $$file || ln -sf $$file "$(DESTDIR)$(libdir)/$$link"; done; \
	done

uninstall_targets += uninstall-shared-libraries
uninstall-shared-libraries:
	for name in $(notdir $(shared_libraries:.la=.so)); do \
	  rm -f "$(DESTDIR)$(libdir)/$$name" "$(DESTDIR)$(libdir)/$$name".[0-9]*; \
	done
