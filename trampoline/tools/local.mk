## The tools behind MPITRAMPOLINE_PROFILE and MPITRAMPOLINE_STUCK. The loader opens them.

generated_tool_sources = generated/profile.c generated/stuck.c
$(generated_tool_sources): generated/%: $(generator_inputs)
	$(call generate,$*)
CLEANFILES += $(generated_tool_sources)

noinst_LIBRARIES += %D%/libtools.a
%C%_libtools_a_SOURCES = $(support_sources) trampoline/platform/elf_file.c \
  trampoline/platform/function_names.c trampoline/platform/function_names.h \
  trampoline/platform/process.c %D%/below_tools.c %D%/below_tools.h
%C%_libtools_a_CFLAGS = $(tool_cflags)
tool_cflags = $(AM_CFLAGS) $(entry_cflags) -fvisibility=hidden -fasynchronous-unwind-tables \
  -DSELDOM_LEVEL='"Og"'
tool_ldflags = $(trampoline_ldflags) $(link_trampoline)

shared_libraries += trampoline/libtrampoline_profile.so trampoline/libtrampoline_stuck.so
trampoline_libtrampoline_profile_so_SOURCES = %D%/tallies.c %D%/tallies.h \
  %D%/summary.c %D%/summary.h %D%/profile_output.c
nodist_trampoline_libtrampoline_profile_so_SOURCES = generated/profile.c
trampoline_libtrampoline_profile_so_CFLAGS = $(tool_cflags)
trampoline_libtrampoline_profile_so_LDFLAGS = $(tool_ldflags)
trampoline_libtrampoline_profile_so_LDADD = %D%/libtools.a
EXTRA_trampoline_libtrampoline_profile_so_DEPENDENCIES = $(libtrampoline)

trampoline_libtrampoline_stuck_so_SOURCES = %D%/current_calls.c %D%/current_calls.h \
  %D%/stuck_line.c %D%/watchdog.c %D%/watchdog.h
nodist_trampoline_libtrampoline_stuck_so_SOURCES = generated/stuck.c
trampoline_libtrampoline_stuck_so_CFLAGS = $(tool_cflags)
trampoline_libtrampoline_stuck_so_LDFLAGS = $(tool_ldflags)
trampoline_libtrampoline_stuck_so_LDADD = %D%/libtools.a
EXTRA_trampoline_libtrampoline_stuck_so_DEPENDENCIES = $(libtrampoline)
