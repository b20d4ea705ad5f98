## The commands. They know the other directories only relative to their own.

from_bindir = $(shell realpath -ms --relative-to="$(bindir)" "$(1)")
## A command's name after --program-prefix, --program-suffix and --program-transform-name.
installed_name = $(shell echo '$(1)' | sed '$(transform)')

noinst_LIBRARIES += %D%/libcommands.a
trampoline_commands_libcommands_a_SOURCES = $(choice_common_sources) \
  trampoline/choice/vendor_launcher.c trampoline/choice/vendor_launcher.h \
  %D%/shared/parcel.c %D%/shared/parcel.h \
  %D%/shared/command_location.c %D%/shared/command_location.h %D%/shared/exit_statuses.h
trampoline_commands_libcommands_a_CPPFLAGS = $(AM_CPPFLAGS) \
  -DLIBDIR_FROM_BINDIR='"$(call from_bindir,$(libdir))"'

command_programs = %D%/bin/mpiexec %D%/bin/mpitrampoline
noinst_PROGRAMS += $(command_programs)
trampoline_commands_bin_mpiexec_SOURCES = %D%/mpiexec/mpiexec.c \
  %D%/mpiexec/command_line.c %D%/mpiexec/command_line.h \
  %D%/mpiexec/cover.c %D%/mpiexec/cover.h \
  %D%/mpiexec/hosts.c %D%/mpiexec/hosts.h \
  %D%/mpiexec/job_variables.c %D%/mpiexec/job_variables.h \
  %D%/mpiexec/program_file.c %D%/mpiexec/program_file.h \
  %D%/mpiexec/text_file.c %D%/mpiexec/text_file.h \
  %D%/mpiexec/placement.c %D%/mpiexec/placement.h \
  %D%/mpiexec/translate.c %D%/mpiexec/translate.h \
  %D%/mpiexec/words.c %D%/mpiexec/words.h
trampoline_commands_bin_mpiexec_CPPFLAGS = $(AM_CPPFLAGS) \
  -DMPITRAMPOLINE_NAME='"$(call installed_name,mpitrampoline)"'
trampoline_commands_bin_mpiexec_LDADD = %D%/libcommands.a
trampoline_commands_bin_mpitrampoline_SOURCES = $(open_wrapper_sources) \
  %D%/mpitrampoline/check_files.c %D%/mpitrampoline/verdict.c %D%/mpitrampoline/verdict.h \
  %D%/mpitrampoline/default.c \
  %D%/mpitrampoline/mounts.c \
  %D%/mpitrampoline/gpu_support.c %D%/mpitrampoline/gpu_support.h \
  %D%/mpitrampoline/info.c \
  %D%/mpitrampoline/list.c \
  %D%/mpitrampoline/mpitrampoline.c \
  %D%/mpitrampoline/rank_variables.c %D%/mpitrampoline/rank_variables.h \
  %D%/mpitrampoline/run.c \
  %D%/mpitrampoline/subcommands.c %D%/mpitrampoline/subcommands.h
trampoline_commands_bin_mpitrampoline_CPPFLAGS = $(AM_CPPFLAGS) \
  -DLIBDIR_FROM_BINDIR='"$(call from_bindir,$(libdir))"' \
  -DDATADIR_FROM_BINDIR='"$(call from_bindir,$(pkgdatadir))"'
trampoline_commands_bin_mpitrampoline_LDADD = %D%/libcommands.a
## These hold paths that configure may change.
$(trampoline_commands_libcommands_a_OBJECTS) $(trampoline_commands_bin_mpitrampoline_OBJECTS) \
  $(trampoline_commands_bin_mpiexec_OBJECTS): config.status

compiler_wrappers = %D%/bin/mpicc %D%/bin/mpicc_abi \
  %D%/bin/mpicxx %D%/bin/mpicxx_abi
## LINK:TARGET. A build that asks for a name that we lack silently gets the system's MPI.
command_links = mpirun:mpiexec mpic++:mpicxx mpiCC:mpicxx
if HAVE_FORTRAN
compiler_wrappers += %D%/bin/mpifort %D%/bin/mpifort_abi
command_links += mpif90:mpifort mpif77:mpifort mpif08:mpifort mpifc:mpifort
endif
manual_links = $(command_links) $(addsuffix :mpicc,$(filter-out mpicc,$(notdir $(compiler_wrappers))))
noinst_SCRIPTS = $(compiler_wrappers)
CLEANFILES += $(compiler_wrappers)
EXTRA_DIST += %D%/mpicc/compiler.sh

## Module files suit only the compiler that wrote them, so mpifort keeps its name, but not its path.
fortran_file_name = $(notdir $(lastword $(filter-out -%,$(FC))))
if CROSS_COMPILING
fortran_command = $(fortran_file_name:$(host_alias)-%=%)
else
fortran_command = $(fortran_file_name)
endif
$(compiler_wrappers): %D%/mpicc/compiler.sh Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	case $(@F) in mpicc*) language=c ;; mpicxx*) language=c++ ;; *) language=fortran ;; esac && \
	case $(@F) in *_abi) always=yes ;; *) always=no ;; esac && \
	sed -e "s|[@]language@|$$language|; s|[@]always_constant@|$$always|; s|[@]version@|$(VERSION)|" \
	  -e 's|[@]mpi_abi@|$(if $(filter constant,$(DEFAULT_HANDLES)),1,0)|' \
	  -e 's|[@]fc@|$(fortran_command)|' \
	  -e 's|[@]includedir@|$(call from_bindir,$(includedir))|' \
	  -e 's|[@]libdir@|$(call from_bindir,$(libdir))|' \
	  $(srcdir)/%D%/mpicc/compiler.sh >$@.tmp && chmod +x $@.tmp && mv $@.tmp $@

## How the scripts below call the commands.
nodist_pkgdata_DATA = %D%/command-names.sh
CLEANFILES += %D%/command-names.sh
%D%/command-names.sh: Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && printf "%s_name='%s'\n" \
	  $(foreach name,mpicc mpiexec mpifort mpitrampoline,$(name) '$(call installed_name,$(name))') >$@

## Not pkgdata_SCRIPTS, which --program-suffix would rename.
internal_scripts = %D%/mpitrampoline/describe-launcher.sh %D%/mpitrampoline/fortran.sh \
  %D%/mpitrampoline/wrap.sh
EXTRA_DIST += $(internal_scripts)
dist_pkgdata_DATA = %D%/mpitrampoline/building.sh

## The job with which `wrap` tests an MPI, where there may be no compiler.
noinst_PROGRAMS += %D%/wrap-check
trampoline_commands_wrap_check_SOURCES = %D%/mpitrampoline/wrap-check.c
trampoline_commands_wrap_check_LDFLAGS = -Wl,--enable-new-dtags -Wl,-rpath,'$$ORIGIN/..' $(link_trampoline)
EXTRA_trampoline_commands_wrap_check_DEPENDENCIES = $(libtrampoline)

dist_man_MANS += %D%/mpicc/mpicc.1 %D%/mpiexec/mpiexec.1 \
  %D%/mpitrampoline/mpitrampoline.1

include trampoline/commands/install.mk
include trampoline/commands/pkg-config.mk
include trampoline/commands/modulefile.mk
