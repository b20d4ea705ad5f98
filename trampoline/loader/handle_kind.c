#include "handle_kind.h"

#include "../platform/elf_object.h"
#include "../support/report.h"
#include "../support/variables.h"
#include "tool_stack.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { UNDECIDED = -1, CONSTANT_HANDLES_NOTE = 1 };

/* No lock: constructors come here holding the dynamic linker's, which start-up waits for. */
static atomic_int decision = UNDECIDED;

static enum mpt_handles settle(enum mpt_handles proposal) {
  int earlier = UNDECIDED;
  bool first = atomic_compare_exchange_strong(&decision, &earlier, (int)proposal);
  return first ? proposal : (enum mpt_handles)earlier;
}

static bool needs_constant_handles(const elf_object *object) {
  return elf_has_note(object, "mpitrampoline", CONSTANT_HANDLES_NOTE) ||
         strcmp(elf_soname(object), "libmpi_abi.so.1") == 0;
}

/* The name of the first loaded object that needs constant handles, or null. */
static const char *constant_object(void) {
  struct elf_objects objects = elf_loaded_objects();
  const char *name = NULL;
  for (size_t i = 0; i < objects.count && !name; i++)
    if (needs_constant_handles(&objects.items[i])) name = elf_name(&objects.items[i]);
  free(objects.items);
  return name;
}

static const char *reason_for_constant(bool globals_were_read) {
  const char *wanted = variable_value("MPITRAMPOLINE_HANDLES");
  if (wanted && strcmp(wanted, "constant") == 0) return "MPITRAMPOLINE_HANDLES";
  if (wanted && strcmp(wanted, "late") != 0)
    report_fatal(
        "MPITRAMPOLINE_HANDLES is \"%s\". Set it to \"constant\" or \"late\", or unset it.",
        wanted);
  if (tools_need_constant_handles()) return "MPITRAMPOLINE_TOOL";
  return globals_were_read ? "an MPI call before start-up" : constant_object();
}

enum mpt_handles decide_handles(bool globals_were_read) {
  const char *reason = reason_for_constant(globals_were_read);
  enum mpt_handles handles = settle(reason ? MPT_HANDLES_CONSTANT : MPT_HANDLES_LATE);
  if (handles == MPT_HANDLES_LATE)
    report_verbose("handles: late-bound");
  else
    report_verbose("handles: constant, because of %s", reason ? reason : "a module since closed");
  return handles;
}

void mpitrampoline_require_constant_handles(void) {
  if (settle(MPT_HANDLES_CONSTANT) == MPT_HANDLES_CONSTANT) return;
  const char *name = constant_object();
  report_fatal("%s needs constant handles, but was opened after the vendor's own handles were "
               "bound. Run the program with MPITRAMPOLINE_HANDLES=constant.",
               name ? name : "A module");
}
