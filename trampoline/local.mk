## libtrampoline and libmpi_abi.

include trampoline/support/local.mk
include trampoline/platform/local.mk
include trampoline/runtime/local.mk

## Also compiled into the mpitrampoline command.
open_wrapper_sources = trampoline/loader/open_wrapper.c trampoline/loader/open_wrapper.h

## On POWER, -fno-plt makes the first use of a thread-local variable crash.
no_plt = $(if $(filter powerpc%,$(host_cpu)),,-fno-plt)
## An entry point is one indirect jump. MPI_X and PMPI_X have the same code, but not one address.
entry_cflags = $(no_plt) \
  $(shell $(CC) -Werror -fno-ipa-icf -E - </dev/null >/dev/null 2>&1 && echo -fno-ipa-icf)
## Threads, exit handlers and the vendor's redirected calls outlive any dlclose.
trampoline_ldflags = $(shared_library_ldflags) -Wl,-z,nodelete

shared_libraries += trampoline/libtrampoline.so.0
trampoline_libtrampoline_so_0_SOURCES = \
  $(choice_sources) $(platform_linker_sources) $(open_wrapper_sources) \
  trampoline/loader/attribute_callbacks.c trampoline/loader/attribute_callbacks.h \
  trampoline/loader/dargs.h trampoline/loader/standard_dargs.c trampoline/loader/wrapper_dargs.c \
  trampoline/loader/binding.c trampoline/loader/binding.h \
  trampoline/loader/generated_table.h \
  trampoline/loader/handle_kind.c trampoline/loader/handle_kind.h \
  trampoline/loader/isolation.c trampoline/loader/isolation.h \
  trampoline/loader/native_binding.c trampoline/loader/native_binding.h \
  trampoline/loader/native_libraries.c trampoline/loader/native_libraries.h \
  trampoline/loader/program_rules.c trampoline/loader/program_rules.h \
  trampoline/loader/recognition.c trampoline/loader/recognition.h \
  trampoline/loader/startup.c \
  trampoline/loader/table.c trampoline/loader/table.h \
  trampoline/loader/tool_stack.c trampoline/loader/tool_stack.h \
  trampoline/loader/vendor_scope.c trampoline/loader/vendor_scope.h
nodist_trampoline_libtrampoline_so_0_SOURCES = generated/entry.c
trampoline_libtrampoline_so_0_CPPFLAGS = $(AM_CPPFLAGS) -DTRAMPOLINE_OWNS_TABLE
trampoline_libtrampoline_so_0_CFLAGS = $(AM_CFLAGS) $(entry_cflags)
trampoline_libtrampoline_so_0_LDFLAGS = $(trampoline_ldflags) \
  -Wl,--version-script=$(srcdir)/trampoline/loader/libtrampoline.map
EXTRA_trampoline_libtrampoline_so_0_DEPENDENCIES = trampoline/loader/libtrampoline.map

shared_libraries += trampoline/libmpi_abi.so.1
trampoline_libmpi_abi_so_1_SOURCES = trampoline/loader/abi_library.c trampoline/loader/standard_dargs.c
nodist_trampoline_libmpi_abi_so_1_SOURCES = generated/entry.c
trampoline_libmpi_abi_so_1_CFLAGS = $(AM_CFLAGS) $(entry_cflags)
trampoline_libmpi_abi_so_1_LDFLAGS = $(trampoline_ldflags) $(link_trampoline) \
  -Wl,--version-script=$(srcdir)/trampoline/loader/libmpi_abi.map
EXTRA_trampoline_libmpi_abi_so_1_DEPENDENCIES = $(libtrampoline) trampoline/loader/libmpi_abi.map

EXTRA_DIST += trampoline/loader/libtrampoline.map trampoline/loader/libmpi_abi.map
