## Installs the commands, their links and the links of their manual pages.

commands = $(command_programs) $(compiler_wrappers)
## Sets $link and $target to the installed names of $pair.
split_pair = link=$$(echo $${pair%:*} | sed '$(transform)') \
  target=$$(echo $$pair | cut -d: -f2 | sed '$(transform)')

## Where names ignore case, mpiCC is mpicc itself, and must stay so.
install_targets += install-commands
install-commands: $(commands) %D%/wrap-check install-man
	$(MKDIR_P) "$(DESTDIR)$(prebuiltdir)"
	$(INSTALL_PROGRAM) %D%/wrap-check "$(DESTDIR)$(prebuiltdir)"
	$(MKDIR_P) "$(DESTDIR)$(bindir)" "$(DESTDIR)$(pkgdatadir)" "$(DESTDIR)$(mandir)/man1"
	$(foreach command,$(commands), \
	  $(if $(filter $(command),$(command_programs)),$(INSTALL_PROGRAM),$(INSTALL_SCRIPT)) $(command) \
	    "$(DESTDIR)$(bindir)/$(call installed_name,$(notdir $(command)))" &&) :
	$(INSTALL_SCRIPT) $(internal_scripts:%=$(srcdir)/%) "$(DESTDIR)$(pkgdatadir)"
	cd "$(DESTDIR)$(bindir)" && for pair in $(command_links); do \
	  $(split_pair); test "$$link" -ef '$(call installed_name,mpicc)' || ln -sf "$$target" "$$link" || exit; \
	done
	cd "$(DESTDIR)$(mandir)/man1" && for pair in $(manual_links); do \
	  $(split_pair); test "$$link.1" -ef '$(call installed_name,mpicc).1' || ln -sf "$$target.1" "$$link.1" || exit; \
	done

uninstall_targets += uninstall-commands
uninstall-commands:
	rm -f "$(DESTDIR)$(prebuiltdir)/wrap-check"
	for pair in $(notdir $(commands)) $(command_links); do $(split_pair); rm -f "$(DESTDIR)$(bindir)/$$link"; done
	for pair in $(manual_links); do $(split_pair); rm -f "$(DESTDIR)$(mandir)/man1/$$link.1"; done
	for script in $(notdir $(internal_scripts)); do rm -f "$(DESTDIR)$(pkgdatadir)/$$script"; done
