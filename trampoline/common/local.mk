common_sources = \
  trampoline/common/memory.c trampoline/common/memory.h \
  trampoline/common/mpi_libraries.c trampoline/common/mpi_libraries.h \
  trampoline/common/report.c trampoline/common/report.h \
  trampoline/common/text.c trampoline/common/text.h \
  trampoline/common/variables.c trampoline/common/variables.h
