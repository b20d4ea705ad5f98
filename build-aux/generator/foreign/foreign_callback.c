/* Prints, for a callback type, the libffi handler that converts its arguments for the program and
 * its results for the wrapper, and TYPE_to_abi, which gives the closure for a program's function.
 */
#include "foreign.h"

#include <stdio.h>

static const char *ffi_type_of(const struct parameter *p) {
  const bool pointer =
      by_address(p) || p->kind->form == FORM_HANDLE || p->kind->form == FORM_OPAQUE;
  return pointer ? "&ffi_type_pointer" : formatted("FFI_TYPE_OF(%s)", p->type);
}

/* Prints what comes before the call and returns the argument. */
static const char *adapt(const struct parameter *p, const char *type, const char **after) {
  const char *name = p->name, *kind = p->kind->name;
  if (p->kind->form == FORM_PLAIN) return name;
  if (!by_address(p)) return formatted("%s_from_abi(%s)", kind, name);
  if (p->kind->form == FORM_STATUS) kind = "whole_status";
  printf("  %s their_%s = %s_from_abi(*%s);\n", type, name, kind, name);
  if (p->direction != IN)
    *after = formatted("%s  *%s = %s_to_abi(their_%s);\n", *after, name, kind, name);
  return formatted("&their_%s", name);
}

static void print_handler(const struct function *f) {
  printf("static void run_%s(ffi_cif *cif, void *result, void **arguments, void *function) {\n"
         "  (void)cif, (void)result;\n",
         f->stem);
  if (f->handler) {
    printf("  postpone_handler((mpt_address)(uintptr_t)function, BITS(%s_from_abi(**(%s "
           "**)arguments[0])), *(int **)arguments[1]);\n}\n",
           f->parameters->kind->name, f->parameters->type);
    return;
  }
  const struct function *theirs = in_foreign_types(f);
  const char *arguments = "", *after = "";
  FOR_PARAMETERS(p, f) {
    if (is_kind(p, "varargs")) continue;
    const ptrdiff_t place = p - f->parameters;
    const char *type = formatted("%s%s", p->type, by_address(p) ? " *" : "");
    printf("  %s %s = *(%s *)arguments[%td];\n", type, p->name, type, place);
    arguments = joined(arguments, ", ", adapt(p, theirs->parameters[place].type, &after));
  }
  const char *call = formatted("((foreign_%s *)(uintptr_t)function)(%s)", f->stem, arguments);
  if (f->returns)
    printf("  %s;\n%s", call, after);
  else
    printf("  *(ffi_sarg *)result = error_to_abi(%s);\n%s", call, after);
  puts("}");
}

void print_foreign_callback(const struct function *f) {
  print_handler(f);
  const char *types = "";
  FOR_PARAMETERS(p, f) {
    if (!is_kind(p, "varargs")) types = joined(types, ", ", ffi_type_of(p));
  }
  printf("static %s *%s_to_abi(struct call *call, foreign_%s *function) {\n"
         "  static struct adapter adapter = {.run = run_%s, .result = &ffi_type_%s, "
         ".parameters = {%s}};\n",
         f->name, f->name, f->stem, f->stem, f->returns ? "void" : "sint", types);
  if (f->manual)
    printf("  const mpt_address quick = quick_%s((mpt_address)function);\n"
           "  if (quick) return (%s *)quick;\n",
           (f->small ? f->small : f)->stem, f->name);
  printf("  return (%s *)closure_for(call, &adapter, (mpt_address)function);\n}\n\n", f->name);
}
