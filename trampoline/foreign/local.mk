## The binary interfaces of MPICH and Open MPI, which are installed under the vendors' sonames.

interfaces = mpich openmpi
EXTRA_DIST += $(interfaces:%=%D%/%.txt)

generated_foreign_sources = $(foreach name,foreign.h foreign.c,$(interfaces:%=generated/%/$(name)))
generated/%/foreign.h: $(srcdir)/%D%/%.txt $(generator_inputs)
	$(call generate,foreign.h,$<)
generated/%/foreign.c: $(srcdir)/%D%/%.txt $(generator_inputs)
	$(call generate,foreign.c,$<)
CLEANFILES += $(generated_foreign_sources)

foreign_sources = \
  %D%/amended.c \
  %D%/arrays.c %D%/arrays.h \
  %D%/conversions.h \
  %D%/error_codes.c %D%/error_handlers.c %D%/errors.h \
  %D%/exports.h \
  %D%/handles.c %D%/handles.h \
  %D%/integers.c %D%/integers.h \
  %D%/library.h \
  %D%/operators.c \
  %D%/startup.c \
  %D%/statuses.c %D%/statuses.h \
  %D%/tools.c \
  %D%/values.c %D%/values.h
mpich_cppflags = -I$(srcdir)/%D%/mpich -Igenerated/mpich
openmpi_cppflags = -I$(srcdir)/%D%/openmpi -Igenerated/openmpi
## An error handler may throw through these frames.
foreign_cflags = $(AM_CFLAGS) $(FFI_CFLAGS) -fvisibility=hidden -fasynchronous-unwind-tables
## The loader knows these libraries from the vendors' by their need for libtrampoline.
foreign_ldflags = $(trampoline_ldflags) -Wl,-rpath,'$$ORIGIN/../..' $(link_trampoline)

## The same for both interfaces, since it has the types of our mpi.h.
%C%_libcommon_la_SOURCES = \
  wrapper/common/blocks.c wrapper/common/call.c wrapper/common/closures.c wrapper/common/common.c \
  wrapper/common/completion.c wrapper/common/compounds.c wrapper/common/handle_map.c \
  wrapper/common/peers.c wrapper/common/requests.c wrapper/common/unattended.c
%C%_libcommon_la_CFLAGS = $(foreign_cflags)

%C%_mpich_libmpi_la_SOURCES = $(foreign_sources) \
  %D%/mpich/interface.h %D%/mpich/sentinels.h %D%/mpich/symbols.c
nodist_%C%_mpich_libmpi_la_SOURCES = generated/mpich/foreign.c
%C%_mpich_libmpi_la_CPPFLAGS = $(AM_CPPFLAGS) $(mpich_cppflags)
%C%_mpich_libmpi_la_CFLAGS = $(foreign_cflags)
%C%_mpich_libmpi_la_LDFLAGS = $(foreign_ldflags) -version-number 12
%C%_mpich_libmpi_la_LIBADD = %D%/libcommon.la $(FFI_LIBS)
EXTRA_%C%_mpich_libmpi_la_DEPENDENCIES = trampoline/libtrampoline.la

%C%_openmpi_libmpi_la_SOURCES = $(foreign_sources) \
  %D%/openmpi/interface.h %D%/openmpi/sentinels.h %D%/openmpi/symbols.c
nodist_%C%_openmpi_libmpi_la_SOURCES = generated/openmpi/foreign.c
%C%_openmpi_libmpi_la_CPPFLAGS = $(AM_CPPFLAGS) $(openmpi_cppflags)
%C%_openmpi_libmpi_la_CFLAGS = $(foreign_cflags)
%C%_openmpi_libmpi_la_LDFLAGS = $(foreign_ldflags) -version-number 40
%C%_openmpi_libmpi_la_LIBADD = %D%/libcommon.la $(FFI_LIBS)
EXTRA_%C%_openmpi_libmpi_la_DEPENDENCIES = trampoline/libtrampoline.la

foreign_libraries = %D%/mpich/libmpi.la %D%/openmpi/libmpi.la
## Each is LINK:FILE. Debian and MVAPICH have sonames of their own for MPICH's interface.
mpich_links = libmpich.so.12:libmpi.so.12 libmpi.so.0:libmpi.so.12

if HAVE_FFI
BUILT_SOURCES += $(generated_foreign_sources)
noinst_LTLIBRARIES += %D%/libcommon.la $(foreign_libraries)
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
	for link in $(mpich_links); do \
	  ln -sf $${link#*:} "$(DESTDIR)$(foreigndir)/mpich/$${link%:*}"; \
	done

uninstall-foreign-libraries:
	for name in $(interfaces); do rm -f "$(DESTDIR)$(foreigndir)/$$name"/libmpi*.so.*; done
