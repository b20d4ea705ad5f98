## libtrampoline_fortran, mpif.h and the modules.

trampoline_libtrampoline_la_SOURCES += trampoline/fortran/sentinels.c trampoline/fortran/sentinels.h

generated_fortran_sources = generated/fortran-mpi.c generated/fortran-pmpi.c \
  generated/mpi.f90 generated/mpi_f08.f90 generated/mpitrampoline_base.f90
if FORTRAN_IS_FLANG
## Its array descriptors are C's already. Version 19 could not compile what converts them.
descriptor_cflags = -DFORTRAN_PASSES_C_DESCRIPTORS
else
generated_fortran_sources += generated/fortran-descriptors.f90
endif
fortran_modules = include/mpi.mod include/mpi_f08.mod include/mpitrampoline_base.mod

$(generated_fortran_sources): generated/%: $(generator_inputs)
	$(call generate,$*)
include/mpif.h: $(generator_inputs)
	$(call generate,mpif.h)

## Compiling a module writes its file.
$(fortran_modules): include/%.mod: generated/%.lo ;
generated/fortran-descriptors.lo generated/mpi.lo generated/mpi_f08.lo: generated/mpitrampoline_base.lo

CLEANFILES += $(generated_fortran_sources) $(fortran_modules) include/mpif.h
DISTCLEANFILES += generated/fortran-descriptor.h

if HAVE_FORTRAN
BUILT_SOURCES += $(generated_fortran_sources)
nodist_include_HEADERS += include/mpif.h $(fortran_modules)
shared_libraries += trampoline/libtrampoline_fortran.la
endif

AM_FCFLAGS = -Jinclude

trampoline_libtrampoline_fortran_la_SOURCES = \
  trampoline/fortran/arrays.c trampoline/fortran/arrays.h \
  trampoline/fortran/attributes.c trampoline/fortran/attributes.h \
  trampoline/fortran/call.c trampoline/fortran/call.h \
  trampoline/fortran/callbacks.c trampoline/fortran/callbacks.h \
  trampoline/fortran/characters.c trampoline/fortran/characters.h \
  trampoline/fortran/closures.c trampoline/fortran/closures.h \
  trampoline/fortran/conversions.h \
  trampoline/fortran/fortran_only.c \
  trampoline/fortran/layout.c trampoline/fortran/layout.h \
  trampoline/fortran/predefined_callbacks.c \
  trampoline/fortran/registry.c trampoline/fortran/registry.h \
  trampoline/fortran/requests.c trampoline/fortran/requests.h \
  trampoline/fortran/section_copies.c \
  trampoline/fortran/section_datatypes.c \
  trampoline/fortran/sections.h \
  trampoline/fortran/special_values.h
nodist_trampoline_libtrampoline_fortran_la_SOURCES = $(generated_fortran_sources)
trampoline_libtrampoline_fortran_la_CFLAGS = $(AM_CFLAGS) $(FFI_CFLAGS) $(descriptor_cflags) \
  -fvisibility=hidden
trampoline_libtrampoline_fortran_la_LIBADD = $(FFI_LIBS)
## Never unloaded, as the vendor keeps callbacks that lead here.
trampoline_libtrampoline_fortran_la_LDFLAGS = $(trampoline_ldflags) -version-info 0:0:0 \
  $(link_trampoline)
EXTRA_trampoline_libtrampoline_fortran_la_DEPENDENCIES = trampoline/libtrampoline.la
