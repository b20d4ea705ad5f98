## The commands. They know the other directories only relative to their own.

from_bindir = $(shell realpath -ms --relative-to="$(bindir)" "$(1)")
## A command's name after --program-prefix, --program-suffix and --program-transform-name.
installed_name = $(shell echo '$(1)' | sed '$(transform)')

noinst_LTLIBRARIES += trampoline/commands/libcommands.la
trampoline_commands_libcommands_la_SOURCES = $(choice_common_sources) \
  trampoline/commands/command_location.c trampoline/commands/command_location.h
trampoline_commands_libcommands_la_CPPFLAGS = $(AM_CPPFLAGS) \
  -DLIBDIR_FROM_BINDIR='"$(call from_bindir,$(libdir))"'

command_programs = trampoline/commands/mpiexec trampoline/commands/mpitrampoline
noinst_PROGRAMS += $(command_programs)
trampoline_commands_mpiexec_SOURCES = trampoline/commands/mpiexec.c \
  trampoline/commands/launch/command_line.c trampoline/commands/launch/command_line.h \
  trampoline/commands/launch/hosts.c trampoline/commands/launch/hosts.h \
  trampoline/commands/launch/placement.c trampoline/commands/launch/placement.h \
  trampoline/commands/launch/translate.c trampoline/commands/launch/translate.h \
  trampoline/commands/launch/words.c trampoline/commands/launch/words.h
trampoline_commands_mpiexec_LDADD = trampoline/commands/libcommands.la
trampoline_commands_mpitrampoline_SOURCES = $(open_wrapper_sources) \
  trampoline/commands/default.c \
  trampoline/commands/gpu_support.c trampoline/commands/gpu_support.h \
  trampoline/commands/info.c \
  trampoline/commands/list.c \
  trampoline/commands/mpitrampoline.c \
  trampoline/commands/subcommands.h
trampoline_commands_mpitrampoline_CPPFLAGS = $(AM_CPPFLAGS) \
  -DDATADIR_FROM_BINDIR='"$(call from_bindir,$(pkgdatadir))"'
trampoline_commands_mpitrampoline_LDADD = trampoline/commands/libcommands.la
## These hold paths that configure may change.
$(trampoline_commands_libcommands_la_OBJECTS) $(trampoline_commands_mpitrampoline_OBJECTS): config.status

compiler_wrappers = trampoline/commands/mpicc trampoline/commands/mpicc_abi \
  trampoline/commands/mpicxx trampoline/commands/mpicxx_abi
## LINK:TARGET. A build that asks for a name that we lack silently gets the system's MPI.
command_links = mpirun:mpiexec mpic++:mpicxx mpiCC:mpicxx
if HAVE_FORTRAN
compiler_wrappers += trampoline/commands/mpifort
command_links += mpif90:mpifort mpif77:mpifort mpif08:mpifort mpifc:mpifort
endif
manual_links = $(command_links) $(addsuffix :mpicc,$(filter-out mpicc,$(notdir $(compiler_wrappers))))
noinst_SCRIPTS = $(compiler_wrappers)
CLEANFILES += $(compiler_wrappers)
EXTRA_DIST += trampoline/commands/compiler.sh

## Module files suit only the compiler that wrote them, so mpifort keeps its name, but not its path.
fortran_file_name = $(notdir $(lastword $(filter-out -%,$(FC))))
if CROSS_COMPILING
fortran_command = $(fortran_file_name:$(host_alias)-%=%)
else
fortran_command = $(fortran_file_name)
endif
$(compiler_wrappers): trampoline/commands/compiler.sh Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	case $(@F) in mpicc*) language=c ;; mpicxx*) language=c++ ;; *) language=fortran ;; esac && \
	case $(@F) in *_abi) always=yes ;; *) always=no ;; esac && \
	sed -e "s|[@]language@|$$language|; s|[@]always_constant@|$$always|; s|[@]version@|$(VERSION)|" \
	  -e 's|[@]mpi_abi@|$(if $(filter constant,$(DEFAULT_HANDLES)),1,0)|' \
	  -e 's|[@]fc@|$(fortran_command)|' \
	  -e 's|[@]includedir@|$(call from_bindir,$(includedir))|' \
	  -e 's|[@]libdir@|$(call from_bindir,$(libdir))|' \
	  $(srcdir)/trampoline/commands/compiler.sh >$@.tmp && chmod +x $@.tmp && mv $@.tmp $@

## How the scripts below call the commands.
nodist_pkgdata_DATA = trampoline/commands/command-names.sh
CLEANFILES += trampoline/commands/command-names.sh
trampoline/commands/command-names.sh: Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && printf "%s_name='%s'\n" \
	  $(foreach name,mpicc mpiexec mpifort mpitrampoline,$(name) '$(call installed_name,$(name))') >$@

## Not pkgdata_SCRIPTS, which --program-suffix would rename.
internal_scripts = trampoline/commands/describe-launcher.sh trampoline/commands/fortran.sh \
  trampoline/commands/wrap.sh
EXTRA_DIST += $(internal_scripts)
dist_pkgdata_DATA = trampoline/commands/building.sh trampoline/commands/wrap-check.c
dist_man_MANS += trampoline/commands/mpicc.1 trampoline/commands/mpiexec.1 \
  trampoline/commands/mpitrampoline.1

include trampoline/commands/install.mk
include trampoline/commands/pkg-config.mk
include trampoline/commands/modulefile.mk
