/* Prints a large-count function in terms of its int form. wrapper/provided/datatypes/narrow.h has
 * the helpers. */
#include "../outputs.h"
#include "wrapper.h"

#include <stdio.h>

static bool can_narrow(const struct function *f) {
  FOR_PARAMETERS(p, f) {
    if (p->kind->form == FORM_CALLBACK) return false;
  }
  return f->small;
}

/* Prints what comes before the call and returns the argument. */
static const char *narrow(const struct function *f, const struct parameter *p, const char **after) {
  const char *name = p->name, *small = formatted("small_%s", name);
  if (!p->kind->large_type) return name;
  if (!same_string(p->kind->type, "int")) /* as wide as before, under another name */
    return formatted("(%s%s%s)%s", is_array(p) ? "const " : "", p->kind->type,
                     by_address(p) ? " *" : "", name);
  if (is_array(p)) {
    const char *array = formatted("narrow_array(&call, %s, %s)", name, length_of(f, p, VENDOR));
    printf("  const int *%s = %s;\n", small, if_significant(f, p, VENDOR, array, "NULL"));
    return small;
  }
  if (p->direction != IN) {
    printf("  int %s = %s;\n", small,
           p->direction == OUT ? "0" : formatted("%s ? narrow_int(&call, *%s) : 0", name, name));
    *after = formatted("%s  if (code == MPI_SUCCESS && %s) *%s = %s;\n", *after, name, name, small);
    return formatted("%s ? &%s : NULL", name, small);
  }
  const char *too_large = p->of ? formatted("narrow_elements(&call, %s, &%s)", name, p->of)
                                : formatted("narrow_int(&call, %s)", name);
  /* An ignored count becomes 1: with 0, Open MPI would skip its part in the collective. */
  printf("  const int %s = fits_int(%s) ? (int)%s : %s;\n", small, name, name,
         if_significant(f, p, VENDOR, too_large, "1"));
  return small;
}

static void print_narrowed(const struct function *f) {
  printf("static %s%s {\n%s", effort(f), prototype(f, formatted("narrowed_%s", f->stem), VENDOR),
         begin_call(f, VENDOR));
  const char *arguments = "", *after = "";
  FOR_PARAMETERS(p, f) arguments = joined(arguments, ", ", narrow(f, p, &after));
  const struct parameter *request = started_request(f);
  printf("  const int code = call.error ? call.error : mpi.%s(%s);\n%s", f->small->stem, arguments,
         after);
  if (f->split_begin)
    printf("  return call_end_on_file(&call, code, %s);\n}\n", first_of_kind(f, "file")->name);
  else
    printf("  return call_end(&call, code, %s);\n}\n", request ? request->name : "NULL");
}

void print_narrowed_source(const struct model *model) {
  puts("#include \"objects/owned_requests.h\"\n#include \"provided/datatypes/narrow.h\"\n");
  FOR_FUNCTIONS(f, model) {
    if (needs_vendor(f) && can_narrow(f)) print_narrowed(f);
  }
  puts("void provide_narrowed_forms(void) {");
  FOR_FUNCTIONS(f, model) {
    if (f->small && needs_vendor(f) && can_narrow(f))
      printf("  if (mpi.%s) PROVIDE(%s, narrowed_%s);\n", f->small->stem, f->stem, f->stem);
  }
  puts("}");
}
