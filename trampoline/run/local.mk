## Running what was built for another MPI: the audit module, and the commands' part.

run_common_sources = $(platform_audit_sources) \
  trampoline/run/chosen_vendor.c trampoline/run/chosen_vendor.h \
  trampoline/run/environment.c trampoline/run/environment.h \
  trampoline/run/interfaces.c trampoline/run/interfaces.h \
  trampoline/run/needs.c trampoline/run/needs.h \
  trampoline/run/program.c trampoline/run/program.h \
  trampoline/run/program_search.c trampoline/run/program_search.h \
  trampoline/run/route.c trampoline/run/route.h \
  trampoline/run/unreplaceable.c trampoline/run/unreplaceable.h

trampoline_commands_libcommands_a_SOURCES += $(run_common_sources)

shared_libraries += trampoline/libtrampoline_audit.so
trampoline_libtrampoline_audit_so_SOURCES = $(choice_sources) $(run_common_sources) \
  trampoline/platform/elf_object.c \
  trampoline/run/audit.c \
  trampoline/run/loaded.c trampoline/run/loaded.h \
  trampoline/run/spawned_children.c trampoline/run/spawned_children.h \
  trampoline/run/stand_ins.c trampoline/run/stand_ins.h
trampoline_libtrampoline_audit_so_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden
# A sanitizer cannot start in the namespace of an audit module.
$(trampoline_libtrampoline_audit_so_OBJECTS) trampoline/libtrampoline_audit.so: \
  private override CFLAGS := $(filter-out -fsanitize=%,$(CFLAGS))
trampoline_libtrampoline_audit_so_LDFLAGS = $(without_run_path) -Wl,-z,defs
