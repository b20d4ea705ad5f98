## Compiled into libtrampoline as $(choice_sources), and into the commands.

choice_common_sources = $(support_sources) $(platform_file_sources) \
  trampoline/choice/catalog.c trampoline/choice/catalog.h \
  trampoline/choice/choice.c trampoline/choice/choice.h \
  trampoline/choice/launcher.c trampoline/choice/launcher.h \
  trampoline/choice/mismatch.c \
  trampoline/choice/mpi_files.c trampoline/choice/mpi_files.h \
  trampoline/choice/trap.c trampoline/choice/trap.h \
  trampoline/choice/settings.c trampoline/choice/settings.h \
  trampoline/choice/vendor_files.c trampoline/choice/vendor_files.h \
  trampoline/choice/voucher.c trampoline/choice/voucher.h
choice_sources = $(choice_common_sources) trampoline/choice/library_location.c
