## The commands. They know the other directories only relative to their own.

from_bindir = $(shell realpath -ms --relative-to="$(bindir)" "$(1)")

noinst_LTLIBRARIES += trampoline/commands/libcommands.la
trampoline_commands_libcommands_la_SOURCES = $(choice_common_sources) \
  trampoline/commands/command_location.c trampoline/commands/command_location.h
trampoline_commands_libcommands_la_CPPFLAGS = $(AM_CPPFLAGS) \
  -DLIBDIR_FROM_BINDIR='"$(call from_bindir,$(libdir))"'

command_programs = trampoline/commands/mpiexec
noinst_PROGRAMS += $(command_programs)
trampoline_commands_mpiexec_SOURCES = trampoline/commands/mpiexec.c
trampoline_commands_mpiexec_LDADD = trampoline/commands/libcommands.la

compiler_wrappers = trampoline/commands/mpicc trampoline/commands/mpicc_abi \
  trampoline/commands/mpicxx trampoline/commands/mpicxx_abi
## LINK:TARGET, in bindir
command_links = mpirun:mpiexec
if HAVE_FORTRAN
compiler_wrappers += trampoline/commands/mpifort
command_links += mpif90:mpifort mpif77:mpifort
endif
bin_SCRIPTS += $(compiler_wrappers)
CLEANFILES += $(compiler_wrappers)
EXTRA_DIST += trampoline/commands/compiler.sh

## Module files suit only the compiler that wrote them, so mpifort keeps its name, but not its path.
$(compiler_wrappers): trampoline/commands/compiler.sh Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	case $(@F) in mpicc*) language=c ;; mpicxx*) language=c++ ;; *) language=fortran ;; esac && \
	case $(@F) in *_abi) handles=constant ;; *) handles=late ;; esac && \
	sed -e "s|[@]language@|$$language|; s|[@]handles@|$$handles|; s|[@]version@|$(VERSION)|" \
	  -e 's|[@]fc@|$(notdir $(lastword $(filter-out -%,$(FC))))|' \
	  -e 's|[@]includedir@|$(call from_bindir,$(includedir))|' \
	  -e 's|[@]libdir@|$(call from_bindir,$(libdir))|' \
	  $(srcdir)/trampoline/commands/compiler.sh >$@.tmp && chmod +x $@.tmp && mv $@.tmp $@

dist_pkgdata_SCRIPTS = trampoline/commands/describe-launcher.sh

## Not bin_PROGRAMS, which Libtool would install, and not to a prefix with a space.
install_targets += install-commands
install-commands: $(command_programs)
	$(MKDIR_P) "$(DESTDIR)$(bindir)"
	$(INSTALL_PROGRAM) $(command_programs) "$(DESTDIR)$(bindir)"
	for pair in $(command_links); do \
	  ln -sf $${pair#*:} "$(DESTDIR)$(bindir)/$${pair%:*}" || exit; \
	done

uninstall_targets += uninstall-commands
uninstall-commands:
	for pair in $(notdir $(command_programs)) $(command_links); do rm -f "$(DESTDIR)$(bindir)/$${pair%:*}"; done
