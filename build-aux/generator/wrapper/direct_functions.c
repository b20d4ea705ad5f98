/* Prints the functions of the direct mode, which convert no error code; see
 * wrapper/convert/direct.c. Most end in a jump to the vendor, and where they would do nothing else
 * they are left out. */
#include "wrapper.h"

#include <stdio.h>

/* Errors on a file or a session are returned, and an attribute's callback may set a handler. */
static bool fits_direct_mode(const struct parameter *p) {
  if (p->length_source != LENGTH_NONE && p->kind->form != FORM_PLAIN) return false;
  switch (p->kind->form) {
  case FORM_PLAIN: return !is_kind(p, "varargs");
  case FORM_VALUE: return p->direction == IN && !is_kind(p, "keyval");
  case FORM_STATUS: return p->direction == OUT;
  case FORM_HANDLE:
    return is_kind(p, "request") ||
           (!by_address(p) && !is_kind(p, "file") && !is_kind(p, "session") &&
            !is_kind(p, "errhandler") && !is_kind(p, "info"));
  default: return false;
  }
}

bool has_direct_form(const struct function *f) {
  if (!needs_vendor(f) || f->manual || f->tool || f->file_errors) return false;
  bool has_handle = false;
  FOR_PARAMETERS(p, f) {
    if (!fits_direct_mode(p)) return false;
    has_handle |= p->kind->form == FORM_HANDLE;
  }
  return has_handle || f->returns;
}

/* A C condition: the vendor's own function can take the program's arguments. */
static const char *needs_no_conversion(const struct function *f) {
  const char *condition = "true";
  if (checks_datatypes(f)) return "false";
  FOR_PARAMETERS(p, f) {
    const char *part =
        p->kind->form == FORM_PLAIN ? (may_be_in_place(f, p) ? "SAME_IN_PLACE" : "true")
        : p->kind->form != FORM_HANDLE || is_kind(p, "request") ? "false"
                                                                : "!CONSTANT_HANDLES";
    if (!same_string(part, "true")) condition = joined(condition, " && ", part);
  }
  return condition;
}

void print_direct_functions(const struct model *model) {
  FOR_FUNCTIONS(f, model) {
    if (has_direct_form(f)) print_direct_conversion(f);
  }
  puts("const struct direct_function CONVERTED(direct_functions)[] = {");
  FOR_FUNCTIONS(f, model) {
    if (has_direct_form(f))
      printf("  {\"%s\", (mpt_address)CONVERTED(%s), (mpt_address)direct_%s, FUNCTION_NUMBER(%s), "
             "%s},\n",
             f->name, f->stem, f->stem, f->stem, needs_no_conversion(f));
  }
  puts("  {NULL, NULL, NULL, 0, false}};");
}
