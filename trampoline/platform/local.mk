## What looks at files and other processes, for the commands too; then what looks at this process.

platform_file_sources = \
  trampoline/platform/dependencies.c trampoline/platform/dependencies.h \
  trampoline/platform/elf_file.c trampoline/platform/elf_file.h \
  trampoline/platform/elf_symbols.c trampoline/platform/elf_symbols.h \
  trampoline/platform/library_search.c trampoline/platform/library_search.h \
  trampoline/platform/own_header.h \
  trampoline/platform/process.c trampoline/platform/process.h
## For the audit module, and the commands that set it up.
platform_audit_sources = trampoline/platform/auditing.c trampoline/platform/auditing.h
platform_linker_sources = \
  trampoline/platform/dlsym_stand_in.c trampoline/platform/dlsym_stand_in.h \
  trampoline/platform/dynamic_linker.c trampoline/platform/dynamic_linker.h \
  trampoline/platform/early_access.c trampoline/platform/early_access.h \
  trampoline/platform/elf_exports.c trampoline/platform/elf_exports.h \
  trampoline/platform/elf_object.c trampoline/platform/elf_object.h \
  trampoline/platform/forerunner.c trampoline/platform/forerunner.h \
  trampoline/platform/relocations.c trampoline/platform/relocations.h \
  trampoline/platform/search_path.c trampoline/platform/search_path.h \
  trampoline/platform/processor.h \
  trampoline/platform/aarch64.h trampoline/platform/ppc64le.h trampoline/platform/x86_64.h
