## The commands. They know the other directories only relative to their own.

from_bindir = $(shell realpath -ms --relative-to="$(bindir)" "$(1)")

noinst_LTLIBRARIES += trampoline/commands/libcommands.la
trampoline_commands_libcommands_la_SOURCES = $(choice_common_sources) \
  trampoline/commands/command_location.c trampoline/commands/command_location.h
trampoline_commands_libcommands_la_CPPFLAGS = $(AM_CPPFLAGS) \
  -DLIBDIR_FROM_BINDIR='"$(call from_bindir,$(libdir))"'

command_programs = trampoline/commands/mpiexec trampoline/commands/mpitrampoline
noinst_PROGRAMS += $(command_programs)
trampoline_commands_mpiexec_SOURCES = trampoline/commands/mpiexec.c
trampoline_commands_mpiexec_LDADD = trampoline/commands/libcommands.la
trampoline_commands_mpitrampoline_SOURCES = $(open_wrapper_sources) \
  trampoline/commands/default.c \
  trampoline/commands/gpu_support.c trampoline/commands/gpu_support.h \
  trampoline/commands/info.c \
  trampoline/commands/list.c \
  trampoline/commands/mpitrampoline.c \
  trampoline/commands/subcommands.h
trampoline_commands_mpitrampoline_CPPFLAGS = $(AM_CPPFLAGS) \
  -DWRAP_SCRIPT_FROM_BINDIR='"$(call from_bindir,$(pkgdatadir))/wrap.sh"'
trampoline_commands_mpitrampoline_LDADD = trampoline/commands/libcommands.la
## These hold paths that configure may change.
$(trampoline_commands_libcommands_la_OBJECTS) $(trampoline_commands_mpitrampoline_OBJECTS): config.status

compiler_wrappers = trampoline/commands/mpicc trampoline/commands/mpicc_abi \
  trampoline/commands/mpicxx trampoline/commands/mpicxx_abi
## LINK:TARGET
command_links = mpirun:mpiexec
manual_links = mpirun:mpiexec mpicxx:mpicc mpicc_abi:mpicc mpicxx_abi:mpicc
if HAVE_FORTRAN
compiler_wrappers += trampoline/commands/mpifort
command_links += mpif90:mpifort mpif77:mpifort
manual_links += mpifort:mpicc mpif90:mpicc mpif77:mpicc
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

dist_pkgdata_SCRIPTS = trampoline/commands/describe-launcher.sh trampoline/commands/wrap.sh
dist_pkgdata_DATA = trampoline/commands/wrap-check.c
dist_man_MANS += trampoline/commands/mpicc.1 trampoline/commands/mpiexec.1 \
  trampoline/commands/mpitrampoline.1

## Not bin_PROGRAMS, which Libtool would install, and not to a prefix with a space.
install_targets += install-commands
install-commands: $(command_programs)
	$(MKDIR_P) "$(DESTDIR)$(bindir)" "$(DESTDIR)$(mandir)/man1"
	$(INSTALL_PROGRAM) $(command_programs) "$(DESTDIR)$(bindir)"
	for pair in $(command_links); do \
	  ln -sf $${pair#*:} "$(DESTDIR)$(bindir)/$${pair%:*}" || exit; \
	done
	for pair in $(manual_links); do \
	  ln -sf $${pair#*:}.1 "$(DESTDIR)$(mandir)/man1/$${pair%:*}.1" || exit; \
	done

uninstall_targets += uninstall-commands
uninstall-commands:
	for pair in $(notdir $(command_programs)) $(command_links); do rm -f "$(DESTDIR)$(bindir)/$${pair%:*}"; done
	for pair in $(manual_links); do rm -f "$(DESTDIR)$(mandir)/man1/$${pair%:*}.1"; done

include trampoline/commands/pkg-config.mk
