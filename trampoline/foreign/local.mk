## The binary interfaces of MPICH and Open MPI, which are installed under the vendors' sonames.

interfaces = mpich openmpi
EXTRA_DIST += $(interfaces:%=%D%/%.txt)

generated_foreign_sources = $(foreach name,foreign.h foreign.c fortran.c fortran/mpi.h,$(interfaces:%=generated/%/$(name)))
generated/%/foreign.h: $(srcdir)/%D%/%.txt $(generator_inputs)
	$(call generate,foreign.h,$<)
generated/%/foreign.c: $(srcdir)/%D%/%.txt $(generator_inputs)
	$(call generate,foreign.c,$<)
generated/%/fortran/mpi.h: $(srcdir)/%D%/%.txt $(generator_inputs)
	$(call generate,foreign-mpi.h,$<)
generated/%/fortran.c: $(srcdir)/%D%/%.txt $(generator_inputs)
	$(call generate,foreign-fortran.c,$<)
CLEANFILES += $(generated_foreign_sources)

foreign_sources = \
  %D%/abi_table.c \
  %D%/amended.c \
  %D%/translation.h \
  %D%/error_numbering.c %D%/refusals.c %D%/errors.h \
  %D%/exports.h \
  %D%/fronts.h \
  %D%/handle_pairs.c %D%/handle_pairs.h \
  %D%/integers.c %D%/integers.h \
  %D%/library.h \
  %D%/foreign_reductions.c \
  %D%/foreign_startup.c \
  %D%/quick_posts.c \
  %D%/quick_waits.c \
  %D%/statuses.c %D%/statuses.h \
  %D%/bound_objects.c \
  %D%/foreign_values.c %D%/foreign_values.h
mpich_cppflags = -I$(srcdir)/%D%/mpich -Igenerated/mpich
openmpi_cppflags = -I$(srcdir)/%D%/openmpi -Igenerated/openmpi
## An error handler may throw through these frames.
foreign_cflags = $(AM_CFLAGS) $(FFI_CFLAGS) -fvisibility=hidden -fasynchronous-unwind-tables \
  $(foreign_tuning)
## With gcc on x86, each saves a few instructions in a call.
foreign_tuning := $(shell $(CC) -Werror -maccumulate-outgoing-args -E - </dev/null >/dev/null 2>&1 && \
  echo -maccumulate-outgoing-args -fno-tree-slp-vectorize)
## The loader knows these libraries from the vendors' by their need for libtrampoline.
foreign_ldflags = $(without_run_path) -Wl,-z,nodelete -Wl,-rpath,'$$ORIGIN/../..' $(link_trampoline)

## The same for both interfaces, since it has the types of our mpi.h.
%C%_libruntime_a_SOURCES = $(runtime_sources)
%C%_libruntime_a_CFLAGS = $(foreign_cflags)

%C%_mpich_libmpi_so_12_SOURCES = $(foreign_sources) \
  %D%/mpich/interface.h %D%/mpich/mpich_sentinels.h %D%/mpich/mpich_symbols.c
nodist_%C%_mpich_libmpi_so_12_SOURCES = generated/mpich/foreign.c
%C%_mpich_libmpi_so_12_CPPFLAGS = $(AM_CPPFLAGS) $(mpich_cppflags)
%C%_mpich_libmpi_so_12_CFLAGS = $(foreign_cflags)
%C%_mpich_libmpi_so_12_LDFLAGS = $(foreign_ldflags)
%C%_mpich_libmpi_so_12_LDADD = %D%/libruntime.a $(FFI_LIBS)
EXTRA_%C%_mpich_libmpi_so_12_DEPENDENCIES = $(libtrampoline)

%C%_openmpi_libmpi_so_40_SOURCES = $(foreign_sources) \
  %D%/openmpi/interface.h %D%/openmpi/openmpi_sentinels.h %D%/openmpi/openmpi_symbols.c
nodist_%C%_openmpi_libmpi_so_40_SOURCES = generated/openmpi/foreign.c
%C%_openmpi_libmpi_so_40_CPPFLAGS = $(AM_CPPFLAGS) $(openmpi_cppflags)
%C%_openmpi_libmpi_so_40_CFLAGS = $(foreign_cflags)
%C%_openmpi_libmpi_so_40_LDFLAGS = $(foreign_ldflags)
%C%_openmpi_libmpi_so_40_LDADD = %D%/libruntime.a $(FFI_LIBS)
EXTRA_%C%_openmpi_libmpi_so_40_DEPENDENCIES = $(libtrampoline)

## The Fortran and C++ libraries are compiled against an mpi.h of the interface, and call its C library.
header_cppflags = $(AM_CPPFLAGS) -DFOREIGN_INTERFACE
mpich_header_cppflags = -Igenerated/mpich/fortran $(mpich_cppflags) $(header_cppflags)
openmpi_header_cppflags = -Igenerated/openmpi/fortran $(openmpi_cppflags) $(header_cppflags)
link_mpich = $(call needing,%D%/mpich/libmpi.so.12) -Wl,-rpath,'$$ORIGIN' $(foreign_ldflags)
link_openmpi = $(call needing,%D%/openmpi/libmpi.so.40) -Wl,-rpath,'$$ORIGIN' $(foreign_ldflags)
foreign_fortran_sources = $(fortran_runtime_sources) \
  %D%/fortran/interposition.c %D%/fortran/module_support.h %D%/fortran/header_start.h

%C%_mpich_libmpifort_so_12_SOURCES = $(foreign_fortran_sources) $(fortran_section_sources) %D%/mpich/mpich_fortran.c
nodist_%C%_mpich_libmpifort_so_12_SOURCES = generated/mpich/fortran.c
%C%_mpich_libmpifort_so_12_CPPFLAGS = $(mpich_header_cppflags)
%C%_mpich_libmpifort_so_12_CFLAGS = $(foreign_cflags) $(no_plt)
%C%_mpich_libmpifort_so_12_LDFLAGS = $(link_mpich)
%C%_mpich_libmpifort_so_12_LDADD = $(FFI_LIBS)
EXTRA_%C%_mpich_libmpifort_so_12_DEPENDENCIES = %D%/mpich/libmpi.so.12

%C%_openmpi_libmpi_mpifh_so_40_SOURCES = $(foreign_fortran_sources) %D%/openmpi/openmpi_fortran.c
nodist_%C%_openmpi_libmpi_mpifh_so_40_SOURCES = generated/openmpi/fortran.c
%C%_openmpi_libmpi_mpifh_so_40_CPPFLAGS = $(openmpi_header_cppflags)
%C%_openmpi_libmpi_mpifh_so_40_CFLAGS = $(foreign_cflags) $(no_plt)
%C%_openmpi_libmpi_mpifh_so_40_LDFLAGS = $(link_openmpi)
%C%_openmpi_libmpi_mpifh_so_40_LDADD = $(FFI_LIBS)
EXTRA_%C%_openmpi_libmpi_mpifh_so_40_DEPENDENCIES = %D%/openmpi/libmpi.so.40

%C%_mpich_libmpicxx_so_12_SOURCES = %D%/mpich/mpich_cxx.c
%C%_mpich_libmpicxx_so_12_CPPFLAGS = $(mpich_header_cppflags)
%C%_mpich_libmpicxx_so_12_CFLAGS = $(foreign_cflags)
%C%_mpich_libmpicxx_so_12_LDFLAGS = $(link_mpich)
EXTRA_%C%_mpich_libmpicxx_so_12_DEPENDENCIES = %D%/mpich/libmpi.so.12

%C%_openmpi_libmpi_cxx_so_40_SOURCES = %D%/openmpi/openmpi_cxx.c
%C%_openmpi_libmpi_cxx_so_40_CPPFLAGS = $(openmpi_header_cppflags)
%C%_openmpi_libmpi_cxx_so_40_CFLAGS = $(foreign_cflags)
%C%_openmpi_libmpi_cxx_so_40_LDFLAGS = $(link_openmpi)
EXTRA_%C%_openmpi_libmpi_cxx_so_40_DEPENDENCIES = %D%/openmpi/libmpi.so.40

foreign_libraries = %D%/mpich/libmpi.so.12 %D%/mpich/libmpifort.so.12 %D%/mpich/libmpicxx.so.12 \
  %D%/openmpi/libmpi.so.40 %D%/openmpi/libmpi_mpifh.so.40 %D%/openmpi/libmpi_cxx.so.40
## Each is LINK:FILE, a hard one, so that the memory map shows the name that the program asked for.
## Debian and MVAPICH have sonames of their own for MPICH's interface.
foreign_links = \
  mpich/libmpich.so.12:libmpi.so.12 mpich/libmpi.so.0:libmpi.so.12 \
  mpich/libmpichfort.so.12:libmpifort.so.12 mpich/libmpifort.so.0:libmpifort.so.12 \
  mpich/libmpichcxx.so.12:libmpicxx.so.12 mpich/libmpicxx.so.0:libmpicxx.so.12 \
  openmpi/libmpi_usempi_ignore_tkr.so.40:libmpi_mpifh.so.40 \
  openmpi/libmpi_usempif08.so.40:libmpi_mpifh.so.40

if FOREIGN
BUILT_SOURCES += $(generated_foreign_sources)
noinst_LIBRARIES += %D%/libruntime.a
noinst_PROGRAMS += $(foreign_libraries)
install_targets += install-foreign-libraries
uninstall_targets += uninstall-foreign-libraries
endif

## Only the sonames are installed: nothing is to be linked against these.
foreigndir = $(libdir)/trampoline-abi
install-foreign-libraries: $(foreign_libraries)
	set -e; for name in $(interfaces); do \
	  $(MKDIR_P) "$(DESTDIR)$(foreigndir)/$$name"; \
	  $(INSTALL_PROGRAM) %D%/$$name/libmpi*.so.* "$(DESTDIR)$(foreigndir)/$$name"; \
	done
	for link in $(foreign_links); do \
	  ln -f "$(DESTDIR)$(foreigndir)/$${link%%/*}/$${link#*:}" "$(DESTDIR)$(foreigndir)/$${link%:*}" || exit; \
	done

uninstall-foreign-libraries:
	for name in $(interfaces); do rm -f "$(DESTDIR)$(foreigndir)/$$name"/libmpi*.so.*; done
