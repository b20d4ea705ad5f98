## libtrampoline_fortran, mpif.h and the modules.

trampoline_libtrampoline_so_0_SOURCES += trampoline/fortran/sentinels.c trampoline/fortran/sentinels.h

generated_fortran_sources = generated/fortran-mpi.c generated/fortran-pmpi.c \
  generated/mpi.f90 generated/mpi_f08.f90 generated/mpitrampoline_base.f90
if FORTRAN_IS_FLANG
## Its array descriptors are C's.
descriptor_cflags = -DFORTRAN_PASSES_C_DESCRIPTORS
endif
fortran_modules = include/mpi.mod include/mpi_f08.mod include/mpitrampoline_base.mod

$(generated_fortran_sources): generated/%: $(generator_inputs)
	$(call generate,$*)
include/mpif.h: $(generator_inputs)
	$(call generate,mpif.h)

## Compiling a module writes its file.
$(fortran_modules): include/%.mod: generated/%.o ;
generated/mpi.o generated/mpi_f08.o: generated/mpitrampoline_base.o

CLEANFILES += $(generated_fortran_sources) $(fortran_modules) include/mpif.h
DISTCLEANFILES += generated/fortran-descriptor.h

if HAVE_FORTRAN
BUILT_SOURCES += $(generated_fortran_sources)
nodist_include_HEADERS += include/mpif.h $(fortran_modules)
noinst_LIBRARIES += %D%/libprocedures.a
shared_libraries += trampoline/libtrampoline_fortran.so.0 trampoline/libmpifort_abi.so.1
endif

AM_FCFLAGS = -fPIC -Jinclude -cpp

## trampoline/foreign/ compiles these two lists too, for the interfaces of other MPIs.
fortran_runtime_sources = $(runtime_sources) \
  %D%/number_arrays.h \
  %D%/attributes.c %D%/attributes.h \
  %D%/fortran_call.h \
  %D%/callbacks.c %D%/callbacks.h \
  %D%/characters.c %D%/characters.h \
  %D%/stateless_callbacks.c %D%/stateless_callbacks.h \
  %D%/runtime_connection.c \
  %D%/conversions.h \
  %D%/interposition.h \
  %D%/linker_names.h \
  %D%/registry.c %D%/registry.h \
  %D%/shortcuts.h \
  %D%/special_values.c %D%/special_values.h
fortran_section_sources = \
  %D%/sections/arrivals.c %D%/sections/arrivals.h \
  %D%/sections/contents.c %D%/sections/contents.h \
  %D%/sections/copies.c %D%/sections/copies.h \
  %D%/sections/section_datatypes.c %D%/sections/section_datatypes.h \
  %D%/sections/descriptors.c %D%/sections/descriptors.h \
  %D%/sections/layout.c %D%/sections/layout.h \
  %D%/sections/partitions.c \
  %D%/sections/sections.h \
  %D%/sections/shapes.c %D%/sections/shapes.h \
  %D%/sections/split_collectives.c \
  %D%/sections/transfers.c
fortran_library_sources = $(fortran_runtime_sources) $(fortran_section_sources) \
  %D%/sections/c_descriptors.c \
  %D%/fortran_only.c \
  %D%/integer_handles.c %D%/integer_handles.h \
  %D%/predefined_callbacks.c %D%/predefined_callbacks.h \
  %D%/sentinel_list.c

## Both libraries have the same procedures.
%C%_libprocedures_a_SOURCES = $(fortran_library_sources)
nodist_%C%_libprocedures_a_SOURCES = $(generated_fortran_sources)
%C%_libprocedures_a_CFLAGS = $(AM_CFLAGS) $(FFI_CFLAGS) $(descriptor_cflags) \
  -fvisibility=hidden $(no_plt)

trampoline_libtrampoline_fortran_so_0_SOURCES =
nodist_EXTRA_trampoline_libtrampoline_fortran_so_0_SOURCES = link-as-fortran.f90
trampoline_libtrampoline_fortran_so_0_LDADD = $(FFI_LIBS)
## Never unloaded, as the vendor keeps callbacks that lead here.
trampoline_libtrampoline_fortran_so_0_LDFLAGS = $(trampoline_ldflags) $(call all_of,%D%/libprocedures.a) \
  $(link_trampoline) -Wl,--version-script=$(srcdir)/%D%/versions.map
EXTRA_trampoline_libtrampoline_fortran_so_0_DEPENDENCIES = %D%/libprocedures.a %D%/versions.map $(libtrampoline)

## It needs only some libmpi_abi.so.1.
generated/abi-fronts.c: $(generator_inputs)
	$(call generate,abi-fronts.c)
CLEANFILES += generated/abi-fronts.c
trampoline_libmpifort_abi_so_1_SOURCES = %D%/sentinels.c %D%/standard/missing_functions.c \
  %D%/standard/next_functions.c %D%/standard/next_functions.h
nodist_trampoline_libmpifort_abi_so_1_SOURCES = generated/abi-fronts.c
nodist_EXTRA_trampoline_libmpifort_abi_so_1_SOURCES = link-as-fortran.f90
trampoline_libmpifort_abi_so_1_CFLAGS = $(AM_CFLAGS)
trampoline_libmpifort_abi_so_1_LDADD = $(FFI_LIBS)
trampoline_libmpifort_abi_so_1_LDFLAGS = $(trampoline_ldflags) $(call all_of,%D%/libprocedures.a) \
  $(call needing,trampoline/libmpi_abi.so.1) \
  -Wl,--version-script=$(srcdir)/%D%/standard/exports.map
EXTRA_trampoline_libmpifort_abi_so_1_DEPENDENCIES = %D%/libprocedures.a %D%/standard/exports.map trampoline/libmpi_abi.so.1
EXTRA_DIST += %D%/standard/exports.map

## From these, `mpitrampoline fortran` builds the bindings for another compiler.
fortran_sourcedir = $(pkgdatadir)
EXTRA_DIST += %D%/bindings.mk %D%/versions.map
if HAVE_FORTRAN
## Not what the wrapper installs there too: a parallel make would write both at once.
nobase_fortran_source_DATA = $(generated_fortran_sources) \
  $(filter-out $(wrapper_sources),$(fortran_library_sources)) \
  %D%/bindings.mk %D%/versions.map %D%/sentinels.h \
  trampoline/loader/dargs.h trampoline/loader/program_rules.h trampoline/loader/table.h
endif
