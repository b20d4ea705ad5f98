support_sources = \
  trampoline/support/memory.c trampoline/support/memory.h \
  trampoline/support/mpi_libraries.c trampoline/support/mpi_libraries.h \
  trampoline/support/report.c trampoline/support/report.h \
  trampoline/support/text.c trampoline/support/text.h \
  trampoline/support/variables.c trampoline/support/variables.h
