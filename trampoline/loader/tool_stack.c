/* A tool is opened with RTLD_LOCAL, so it captures no symbol of the program's, whatever interface
 * that has. Its functions go into the table's second half, and its own calls are led down. */
#include "tool_stack.h"

#include "../choice/catalog.h"
#include "../choice/mpi_files.h"
#include "../platform/dependencies.h"
#include "../platform/dynamic_linker.h"
#include "../platform/early_access.h"
#include "../platform/relocations.h"
#include "../support/report.h"
#include "../support/text.h"
#include "../support/variables.h"
#include "generated_table.h"
#include "recognition.h"
#include "table.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* The mark of a function that our header renames. */
#define REVISED "_v2"

static void *trampoline;

/* A definition in the tool's own libraries. */
static void *defined_in(void *group, const char *name) {
  void *address = dlsym(group, name);
  elf_object holder;
  if (!elf_object_at(address, &holder)) return NULL;
  const char *soname = elf_soname(&holder);
  const bool is_ours =
      strcmp(soname, TRAMPOLINE_SONAME) == 0 || text_starts_with(soname, "libmpi_abi.");
  return is_ours ? NULL : address;
}

static void *function_below(const char *name) {
  const char *plain = name + (*name == 'P'), *suffix = strstr(plain, REVISED);
  char *stem = text_format("%.*s", (int)(suffix ? (size_t)(suffix - plain) : strlen(plain)), plain);
  char *profiling = text_format("P%s", plain);
  const size_t slot = find_slot(stem);
  const mpt_address tool = slot < trampoline_slot_count ? table_tool(slot) : NULL;
  void *address = tool ? (void *)(uintptr_t)tool : dlsym(trampoline, profiling);
  free(profiling);
  free(stem);
  return address ? address : dlsym(trampoline, name);
}

static bool redirect(const struct symbol_reference *reference, void *group, uintptr_t *target) {
  if (!is_mpi_name(reference->name)) return false;
  void *own = defined_in(group, reference->name);
  *target = (uintptr_t)(own ? own : function_below(reference->name));
  return *target;
}

static void lead_down(const elf_object *object, void *group) {
  if (links_our_libraries(object) && !text_starts_with(elf_soname(object), "libmpi_abi."))
    redirect_references(object, redirect, group);
}

static void *function_of(void *tool, const char *name) {
  char *revised = text_format("%s" REVISED, name);
  void *address = defined_in(tool, dlsym(trampoline, revised) ? revised : name);
  free(revised);
  return address;
}

static void load_tool(const char *path) {
  static const char cure[] = "MPITRAMPOLINE_TOOL takes shared libraries that were built with our "
                             "mpicc and define MPI functions.";
  struct elf_file file = elf_file_open(path);
  const bool is_truncated = file.state == ELF_FILE_TRUNCATED;
  elf_file_close(&file);
  if (is_truncated) report_fatal("the tool %s is truncated. %s", path, cure);
  bool too_late = false;
  void *tool = open_and_visit(path, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE, lead_down, &too_late);
  if (!tool) report_fatal("cannot load the tool %s (%s). %s", path, dlerror(), cure);
  const elf_object object = elf_object_of(tool);
  if (too_late) lead_down(&object, tool);
  if (!dlsym(tool, "mpitrampoline_init"))
    report_fatal("the tool %s was not built with our mpicc. %s", path, cure);
  size_t count = 0;
  for (size_t slot = 0; slot < trampoline_slot_count; slot++) {
    void *function = function_of(tool, trampoline_slot_names[slot]);
    if (function) table_set_tool(slot, (mpt_address)(uintptr_t)function), count++;
  }
  if (count == 0) report_fatal("the tool %s defines no MPI function. %s", path, cure);
  report_verbose("tool: %s, with %zu functions", path, count);
  dlerror();
}

static bool needs_constant_handles(const struct elf_file *file) {
  return elf_file_needs(file, "libmpi_abi.so.1") ||
         (elf_file_needs(file, TRAMPOLINE_SONAME) &&
          elf_file_has_text(file, "mpitrampoline_require_constant_handles"));
}

bool tools_need_constant_handles(void) {
  const char *given = variable_value("MPITRAMPOLINE_TOOL");
  if (!given) return false;
  struct dependency *files = NULL;
  char *list = text_copy(given), *rest = list;
  for (const char *path = NULL; (path = strsep(&rest, ":"));)
    if (*path) dependency_find(&files, path, &(struct search_scope){.inherited = (char[]){""}});
  bool needed = false;
  for (const struct dependency *at = files; at && !needed; at = at->next) {
    needed = needs_constant_handles(&at->file);
    const char *name = NULL;
    for (size_t i = 0; (name = elf_file_needed(&at->file, i)); i++)
      dependency_find(&files, name, &at->scope);
  }
  dependencies_free(files);
  free(list);
  return needed;
}

static void load_own_tool(const char *variable, const char *name) {
  if (!variable_is_on(variable)) return;
  char *directory = library_directory(), *path = text_format("%s/%s", directory, name);
  load_tool(path);
  free(path);
  free(directory);
}

/* From the bottom up. Ours are on top, where they see the program's calls and no tool's. */
void load_tools(void) {
  const char *given = variable_value("MPITRAMPOLINE_TOOL");
  if (!given && !variable_is_on("MPITRAMPOLINE_PROFILE") && !variable_is_on("MPITRAMPOLINE_STUCK"))
    return;
  trampoline = system_dlopen(TRAMPOLINE_SONAME, RTLD_LAZY | RTLD_NOLOAD);
  char *list = text_copy(given ? given : "");
  for (char *colon = list; colon;) {
    colon = strrchr(list, ':');
    const char *path = colon ? colon + 1 : list;
    if (*path) load_tool(path);
    if (colon) *colon = '\0';
  }
  free(list);
  load_own_tool("MPITRAMPOLINE_PROFILE", "libtrampoline_profile.so");
  load_own_tool("MPITRAMPOLINE_STUCK", "libtrampoline_stuck.so");
}
