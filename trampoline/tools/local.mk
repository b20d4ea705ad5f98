## The tools behind MPITRAMPOLINE_PROFILE and MPITRAMPOLINE_STUCK. The loader opens them.

generated_tool_sources = generated/profile.c generated/stuck.c
$(generated_tool_sources): generated/%: $(generator_inputs)
	$(call generate,$*)
CLEANFILES += $(generated_tool_sources)

noinst_LTLIBRARIES += %D%/libtools.la
%C%_libtools_la_SOURCES = $(support_sources) trampoline/platform/elf_file.c \
  trampoline/platform/function_names.c trampoline/platform/function_names.h \
  trampoline/platform/process.c %D%/below_tools.c %D%/below_tools.h
%C%_libtools_la_CFLAGS = $(tool_cflags)
tool_cflags = $(AM_CFLAGS) $(entry_cflags) -fvisibility=hidden -fasynchronous-unwind-tables
tool_ldflags = $(trampoline_ldflags) -avoid-version $(link_trampoline)

shared_libraries += trampoline/libtrampoline_profile.la trampoline/libtrampoline_stuck.la
trampoline_libtrampoline_profile_la_SOURCES = %D%/tallies.c %D%/tallies.h \
  %D%/summary.c %D%/summary.h %D%/profile_output.c
nodist_trampoline_libtrampoline_profile_la_SOURCES = generated/profile.c
trampoline_libtrampoline_profile_la_CFLAGS = $(tool_cflags)
trampoline_libtrampoline_profile_la_LDFLAGS = $(tool_ldflags)
trampoline_libtrampoline_profile_la_LIBADD = %D%/libtools.la
EXTRA_trampoline_libtrampoline_profile_la_DEPENDENCIES = trampoline/libtrampoline.la

trampoline_libtrampoline_stuck_la_SOURCES = %D%/current_calls.c %D%/current_calls.h \
  %D%/stuck_line.c %D%/watchdog.c %D%/watchdog.h
nodist_trampoline_libtrampoline_stuck_la_SOURCES = generated/stuck.c
trampoline_libtrampoline_stuck_la_CFLAGS = $(tool_cflags)
trampoline_libtrampoline_stuck_la_LDFLAGS = $(tool_ldflags)
trampoline_libtrampoline_stuck_la_LIBADD = %D%/libtools.la
EXTRA_trampoline_libtrampoline_stuck_la_DEPENDENCIES = trampoline/libtrampoline.la
