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
foreign_cflags = $(AM_CFLAGS) $(FFI_CFLAGS) -fvisibility=hidden -fasynchronous-unwind-tables
## The loader knows these libraries from the vendors' by their need for libtrampoline.
foreign_ldflags = $(trampoline_ldflags) -Wl,-rpath,'$$ORIGIN/../..' $(link_trampoline)

## The same for both interfaces, since it has the types of our mpi.h.
%C%_libruntime_la_SOURCES = $(runtime_sources)
%C%_libruntime_la_CFLAGS = $(foreign_cflags)

%C%_mpich_libmpi_la_SOURCES = $(foreign_sources) \
  %D%/mpich/interface.h %D%/mpich/mpich_sentinels.h %D%/mpich/mpich_symbols.c
nodist_%C%_mpich_libmpi_la_SOURCES = generated/mpich/foreign.c
%C%_mpich_libmpi_la_CPPFLAGS = $(AM_CPPFLAGS) $(mpich_cppflags)
%C%_mpich_libmpi_la_CFLAGS = $(foreign_cflags)
%C%_mpich_libmpi_la_LDFLAGS = $(foreign_ldflags) -version-number 12
%C%_mpich_libmpi_la_LIBADD = %D%/libruntime.la $(FFI_LIBS)
EXTRA_%C%_mpich_libmpi_la_DEPENDENCIES = trampoline/libtrampoline.la

%C%_openmpi_libmpi_la_SOURCES = $(foreign_sources) \
  %D%/openmpi/interface.h %D%/openmpi/openmpi_sentinels.h %D%/openmpi/openmpi_symbols.c
nodist_%C%_openmpi_libmpi_la_SOURCES = generated/openmpi/foreign.c
%C%_openmpi_libmpi_la_CPPFLAGS = $(AM_CPPFLAGS) $(openmpi_cppflags)
%C%_openmpi_libmpi_la_CFLAGS = $(foreign_cflags)
%C%_openmpi_libmpi_la_LDFLAGS = $(foreign_ldflags) -version-number 40
%C%_openmpi_libmpi_la_LIBADD = %D%/libruntime.la $(FFI_LIBS)
EXTRA_%C%_openmpi_libmpi_la_DEPENDENCIES = trampoline/libtrampoline.la

## The Fortran and C++ libraries are compiled against an mpi.h of the interface, and call its C library.
header_cppflags = $(AM_CPPFLAGS) -DFOREIGN_INTERFACE
mpich_header_cppflags = -Igenerated/mpich/fortran $(mpich_cppflags) $(header_cppflags)
openmpi_header_cppflags = -Igenerated/openmpi/fortran $(openmpi_cppflags) $(header_cppflags)
link_mpich = -Wl,--push-state,--no-as-needed,%D%/mpich/.libs/libmpi.so,--pop-state $(foreign_ldflags)
link_openmpi = -Wl,--push-state,--no-as-needed,%D%/openmpi/.libs/libmpi.so,--pop-state $(foreign_ldflags)
foreign_fortran_sources = $(fortran_runtime_sources) \
  %D%/fortran/interposition.c %D%/fortran/module_support.h %D%/fortran/header_start.h

%C%_mpich_libmpifort_la_SOURCES = $(foreign_fortran_sources) $(fortran_section_sources) %D%/mpich/mpich_fortran.c
nodist_%C%_mpich_libmpifort_la_SOURCES = generated/mpich/fortran.c
%C%_mpich_libmpifort_la_CPPFLAGS = $(mpich_header_cppflags)
%C%_mpich_libmpifort_la_CFLAGS = $(foreign_cflags) -fno-plt
%C%_mpich_libmpifort_la_LDFLAGS = $(link_mpich) -version-number 12
%C%_mpich_libmpifort_la_LIBADD = $(FFI_LIBS)
EXTRA_%C%_mpich_libmpifort_la_DEPENDENCIES = %D%/mpich/libmpi.la

%C%_openmpi_libmpi_mpifh_la_SOURCES = $(foreign_fortran_sources) %D%/openmpi/openmpi_fortran.c
nodist_%C%_openmpi_libmpi_mpifh_la_SOURCES = generated/openmpi/fortran.c
%C%_openmpi_libmpi_mpifh_la_CPPFLAGS = $(openmpi_header_cppflags)
%C%_openmpi_libmpi_mpifh_la_CFLAGS = $(foreign_cflags) -fno-plt
%C%_openmpi_libmpi_mpifh_la_LDFLAGS = $(link_openmpi) -version-number 40
%C%_openmpi_libmpi_mpifh_la_LIBADD = $(FFI_LIBS)
EXTRA_%C%_openmpi_libmpi_mpifh_la_DEPENDENCIES = %D%/openmpi/libmpi.la

%C%_mpich_libmpicxx_la_SOURCES = %D%/mpich/mpich_cxx.c
%C%_mpich_libmpicxx_la_CPPFLAGS = $(mpich_header_cppflags)
%C%_mpich_libmpicxx_la_CFLAGS = $(foreign_cflags)
%C%_mpich_libmpicxx_la_LDFLAGS = $(link_mpich) -version-number 12
EXTRA_%C%_mpich_libmpicxx_la_DEPENDENCIES = %D%/mpich/libmpi.la

%C%_openmpi_libmpi_cxx_la_SOURCES = %D%/openmpi/openmpi_cxx.c
%C%_openmpi_libmpi_cxx_la_CPPFLAGS = $(openmpi_header_cppflags)
%C%_openmpi_libmpi_cxx_la_CFLAGS = $(foreign_cflags)
%C%_openmpi_libmpi_cxx_la_LDFLAGS = $(link_openmpi) -version-number 40
EXTRA_%C%_openmpi_libmpi_cxx_la_DEPENDENCIES = %D%/openmpi/libmpi.la

foreign_libraries = %D%/mpich/libmpi.la %D%/mpich/libmpifort.la %D%/mpich/libmpicxx.la \
  %D%/openmpi/libmpi.la %D%/openmpi/libmpi_mpifh.la %D%/openmpi/libmpi_cxx.la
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
noinst_LTLIBRARIES += %D%/libruntime.la $(foreign_libraries)
install_targets += install-foreign-libraries
uninstall_targets += uninstall-foreign-libraries
endif

## Only the sonames are installed: nothing is to be linked against these.
foreigndir = $(libdir)/trampoline-abi
install-foreign-libraries: $(foreign_libraries)
	@set -e; for la in $(foreign_libraries); do \
	  . ./$$la; built=$${la%/*}; folder="$(DESTDIR)$(foreigndir)/$${built##*/}"; \
	  echo " $(INSTALL_PROGRAM) $$built/.libs/$$dlname '$$folder'"; \
	  $(MKDIR_P) "$$folder"; $(INSTALL_PROGRAM) $$built/.libs/$$dlname "$$folder"; \
	done
	for link in $(foreign_links); do \
	  ln -f "$(DESTDIR)$(foreigndir)/$${link%%/*}/$${link#*:}" "$(DESTDIR)$(foreigndir)/$${link%:*}" || exit; \
	done

uninstall-foreign-libraries:
	for name in $(interfaces); do rm -f "$(DESTDIR)$(foreigndir)/$$name"/libmpi*.so.*; done
