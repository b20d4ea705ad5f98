/* Prints what libmpifort_abi has in place of libtrampoline: the predefined handles, and the C
 * functions in which it must see requests end. trampoline/fortran/standard/ has the rest. */
#include "../outputs.h"
#include "foreign.h"

#include <stdio.h>

static bool is_watched(const struct function *f) {
  return has_front(f) || same_string(f->name, "MPI_Finalize");
}

void print_abi_fronts(const struct model *model) {
  puts("#include \"trampoline/fortran/standard/next_functions.h\"\n");
  for (const struct constant *c = late_bound_constants(model); c->name; c++)
    printf("%s mpitrampoline_%s = (%s)%ld;\n", c->type, without_prefix(c->name), c->type, c->value);
  FOR_FUNCTIONS(f, model) {
    if (!is_watched(f)) continue;
    printf("static __typeof__(%s) *front_%s;\n", f->name, f->stem);
    for (int profiling = 0; profiling < 2; profiling++)
      printf("%s { return READ_RACING(front_%s)(%s); }\n",
             prototype(f, formatted("%s%s", profiling ? "P" : "", f->name), PUBLIC), f->stem,
             argument_list(f));
  }
  puts("const struct c_front c_fronts[] = {");
  FOR_FUNCTIONS(f, model) {
    if (is_watched(f)) printf("  {\"P%s\", (mpt_address *)&front_%s},\n", f->name, f->stem);
  }
  puts("  {NULL, NULL}};");
}
