## libtrampoline and libmpi_abi.

## Also compiled into the mpitrampoline command.
open_wrapper_sources = trampoline/open_wrapper.c trampoline/open_wrapper.h

## An entry point is one indirect jump. MPI_X and PMPI_X have the same code, but not one address.
entry_cflags = -fno-plt \
  $(shell $(CC) -Werror -fno-ipa-icf -E - </dev/null >/dev/null 2>&1 && echo -fno-ipa-icf)
## Threads, exit handlers and the vendor's redirected calls outlive any dlclose.
trampoline_ldflags = $(shared_library_ldflags) -Wl,-z,nodelete

shared_libraries += trampoline/libtrampoline.la
trampoline_libtrampoline_la_SOURCES = $(choice_sources) $(open_wrapper_sources) \
  trampoline/binding.c trampoline/binding.h \
  trampoline/elf_object.c trampoline/elf_object.h \
  trampoline/handles.c trampoline/handles.h \
  trampoline/report.c trampoline/report.h \
  trampoline/startup.c \
  trampoline/loader/generated_table.h trampoline/loader/table.c trampoline/loader/table.h \
  trampoline/isolation/dlsym_entry.c \
  trampoline/isolation/forerunner.c \
  trampoline/isolation/global_scope.c \
  trampoline/isolation/internal.h \
  trampoline/isolation/isolation.c trampoline/isolation/isolation.h \
  trampoline/isolation/relocations.c \
  trampoline/isolation/search_path.c
nodist_trampoline_libtrampoline_la_SOURCES = generated/entry.c
trampoline_libtrampoline_la_CPPFLAGS = $(AM_CPPFLAGS) -DTRAMPOLINE_OWNS_TABLE
trampoline_libtrampoline_la_CFLAGS = $(AM_CFLAGS) $(entry_cflags)
trampoline_libtrampoline_la_LDFLAGS = $(trampoline_ldflags) -version-info 0:0:0 \
  -Wl,--version-script=$(srcdir)/trampoline/libtrampoline.map
EXTRA_trampoline_libtrampoline_la_DEPENDENCIES = trampoline/libtrampoline.map

shared_libraries += trampoline/libmpi_abi.la
trampoline_libmpi_abi_la_SOURCES = trampoline/abi_library.c
nodist_trampoline_libmpi_abi_la_SOURCES = generated/entry.c
trampoline_libmpi_abi_la_CFLAGS = $(AM_CFLAGS) $(entry_cflags)
trampoline_libmpi_abi_la_LDFLAGS = $(trampoline_ldflags) -version-info 1:0:0 $(link_trampoline) \
  -Wl,--version-script=$(srcdir)/trampoline/libmpi_abi.map
EXTRA_trampoline_libmpi_abi_la_DEPENDENCIES = trampoline/libtrampoline.la trampoline/libmpi_abi.map

EXTRA_DIST += trampoline/libtrampoline.map trampoline/libmpi_abi.map
