## The public headers. Those for constant handles have a folder of their own.

abi_includedir = $(includedir)/mpi_abi
include_HEADERS += include/mpi-ext.h include/mpitrampoline-wrapper.h
nodist_include_HEADERS += include/mpi.h
abi_include_HEADERS = include/mpi-ext.h
nodist_abi_include_HEADERS = include/mpi_abi/mpi.h
EXTRA_DIST += include/mpi.h.in

generated_headers = include/mpi.h include/mpi_abi/mpi.h
$(generated_headers): include/%: $(srcdir)/include/mpi.h.in $(generator_inputs)
	$(call generate,$*,$(srcdir)/include/mpi.h.in)

BUILT_SOURCES += $(generated_headers)
CLEANFILES += $(generated_headers)
