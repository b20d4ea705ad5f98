/* Prints, for a callback type, the libffi handler that converts its arguments for the program and
 * its results for the vendor, and the function that gives the closure for a program's function. */
#include "wrapper.h"

#include <stdio.h>

static const char *ffi_type(const struct parameter *p) {
  if (by_address(p) || p->kind->form == FORM_OPAQUE) return "&ffi_type_pointer";
  return formatted("FFI_TYPE_OF(%s)", p->type);
}

/* Prints what comes before the call and returns the argument. */
static const char *adapt(const struct parameter *p, const char **after) {
  const char *name = p->name, *kind = p->kind->name, *ours = formatted("our_%s", name);
  if (p->kind->form == FORM_PLAIN) return name;
  if (p->kind->form == FORM_STATUS) {
    printf("  ABI_Status %s = whole_status_from_vendor(%s);\n", ours, name);
    *after = formatted("%s  *%s = whole_status_to_vendor(&%s);\n", *after, name, ours);
    return formatted("&%s", ours);
  }
  if (!by_address(p)) return formatted("%s_from_vendor(%s)", kind, name);
  printf("  %s %s = %s_from_vendor(*%s);\n", element_type(p, PROGRAM), ours, kind, name);
  if (p->direction != IN) *after = formatted("%s  *%s = %s;\n", *after, name, to_vendor(p, ours));
  return formatted("&%s", ours);
}

static void print_handler(const struct function *f) {
  printf("static void run_%s(ffi_cif *cif, void *result, void **arguments, void *function) {\n"
         "  (void)cif, (void)result;\n",
         f->stem);
  const char *arguments = "", *after = "";
  if (f->handler) {
    const struct parameter *object = f->parameters;
    printf("  postpone_handler((mpt_address)(uintptr_t)function, %s_from_vendor(**(%s "
           "**)arguments[0]),"
           " *(int **)arguments[1]);\n}\n",
           object->kind->name, object->type);
    return;
  }
  FOR_PARAMETERS(p, f) {
    if (is_kind(p, "varargs")) continue;
    const char *type = formatted("%s%s", p->type, by_address(p) ? " *" : "");
    printf("  %s %s = *(%s *)arguments[%td];\n", type, p->name, type, p - f->parameters);
    arguments = joined(arguments, ", ", adapt(p, &after));
  }
  const char *call = formatted("((ABI_%s *)(uintptr_t)function)(%s)", f->stem, arguments);
  printf(f->returns ? "  %s;\n" : "  *(ffi_sarg *)result = error_to_vendor(%s);\n", call);
  printf("%s}\n", after);
}

const char *callback_prototype(const struct function *f) {
  return formatted("%s *CONVERTED(%s)(struct call *call, ABI_%s *function)", f->name, f->stem,
                   f->stem);
}

void print_callback(const struct model *model, const struct function *f) {
  print_handler(f);
  const char *types = "";
  FOR_PARAMETERS(p, f) {
    if (!is_kind(p, "varargs")) types = joined(types, ", ", ffi_type(p));
  }
  printf("%s {\n  static struct adapter adapter = {.run = run_%s, .result = &ffi_type_%s, "
         ".parameters = {%s}};\n",
         callback_prototype(f), f->stem, f->returns ? "void" : "sint", types);
  FOR_GROUPS(group, model) {
    FOR_MEMBERS(c, group) {
      if (!same_string(c->type, formatted("%s*", f->name))) continue;
      printf("#ifdef VENDOR_HAS_%s\n  if (IS_CALLBACK(function, ABI_%s)) return %s;\n#endif\n",
             c->name, without_prefix(c->name), c->name);
    }
  }
  if (f->handler) puts("  expect_handlers();");
  if (f->manual)
    printf("  const mpt_address quick = CONVERTED(quick_%s)((mpt_address)function);\n"
           "  if (quick) return (%s *)quick;\n",
           (f->small ? f->small : f)->stem, f->name);
  printf("  return (%s *)closure_for(call, &adapter, (mpt_address)function);\n}\n", f->name);
}
