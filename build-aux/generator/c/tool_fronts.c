/* Prints the MPI functions of our two tools. trampoline/tools/ has what they call. A hand-written
 * function takes the place of the weak one, and goes on to watched_NAME. */
#include "../outputs.h"
#include "c_syntax.h"

#include <stdio.h>

/* Not the clock, nor the conversions that the Fortran bindings make by themselves. */
static bool is_watched(const struct function *f) {
  return !f->returns && !f->tool && !first_of_kind(f, "varargs") && !first_of_kind(f, "f_status") &&
         !first_of_kind(f, "f08_status");
}

static void print_function(const struct function *f, const char *before, const char *after) {
  const char *head = prototype(f, formatted("watched_%s", f->stem), PUBLIC);
  printf("%s;\n%s%s {\n  %s\n  const int code = P%s(%s);\n  %s\n  return code;\n}\n", head,
         effort(f), head, before, f->name, argument_list(f), after);
  printf("EXPORTED __typeof__(%s) %s __attribute__((weak, alias(\"watched_%s\")));\n", f->name,
         f->name, f->stem);
}

/* What the call sends; if it only receives, the room for that. */
static const struct parameter *counted_buffer(const struct function *f) {
  const struct parameter *found = NULL;
  FOR_PARAMETERS(p, f) {
    if (p->contents.packs) return NULL;
    if (p->contents.count && p->contents.type &&
        (!found || (found->direction == OUT && p->direction != OUT)))
      found = p;
  }
  return f->persistent ? NULL : found;
}

static const char *length_in_c(const struct function *f, const char *length) {
  return *length == '@' ? formatted("number_of_%s(%s)", length + 1, communicator_of(f)->name)
                        : length;
}

/* The standard lets an argument that it ignores be junk. */
static const char *is_significant(const struct function *f, const struct parameter *p) {
  const char *condition = "code == MPI_SUCCESS",
             *unless = find_parameter(f, p->contents.type)->unless;
  if (f->collective) condition = formatted("%s && %s != MPI_IN_PLACE", condition, p->name);
  if (unless && is_kind(find_parameter(f, unless), "op"))
    condition = formatted("%s && %s != MPI_NO_OP", condition, unless);
  if (p->root)
    return formatted("%s && am_root(%s, %s)", condition, communicator_of(f)->name,
                     root_of(f)->name);
  if (p->leaf) return formatted("%s && %s >= 0", condition, root_of(f)->name);
  return root_of(f) ? formatted("%s && %s != MPI_PROC_NULL", condition, root_of(f)->name)
                    : condition;
}

static const char *bytes_in(const struct function *f, const struct parameter *p) {
  const struct parameter *count = find_parameter(f, p->contents.count);
  const struct parameter *type = find_parameter(f, p->contents.type);
  if (is_array(count))
    return formatted("bytes_of_blocks(thread, %s, %s, sizeof *%s, %s%s, %s)",
                     length_in_c(f, count->length), count->name, count->name,
                     is_array(type) ? "" : "&", type->name, is_array(type) ? "true" : "false");
  const char *one = formatted("bytes_of(thread, %s, %s)", count->name, type->name);
  return p->contents.times ? formatted("%s * %s", one, length_in_c(f, p->contents.times)) : one;
}

/* In place, a reduction sends what its other buffer holds. */
static const char *bytes_sent(const struct function *f) {
  const struct parameter *p = counted_buffer(f);
  if (!p) return "0";
  const bool reduces = f->collective && first_of_kind(f, "op") && !root_of(f);
  return formatted("%s ? %s : 0", reduces ? "code == MPI_SUCCESS" : is_significant(f, p),
                   bytes_in(f, p));
}

void print_profile_functions(const struct model *model) {
  puts("#include \"trampoline/tools/tallies.h\"\n");
  size_t number = 0;
  FOR_FUNCTIONS(f, model) {
    if (is_watched(f))
      print_function(
          f, "const int64_t began = nanoseconds();",
          formatted(
              "struct tallies *thread = add_call(%zu, began);\n  thread->of[%zu].bytes += %s;",
              number, number, bytes_sent(f)));
    number += is_watched(f);
  }
  puts("const char *const profiled_names[] = {");
  FOR_FUNCTIONS(f, model) {
    if (is_watched(f)) printf("  \"%s\",\n", f->name);
  }
  printf("  NULL};\n_Static_assert(%zu <= MOST_FUNCTIONS, \"raise the limit\");\n", number);
}

static const char *note_arguments(const struct function *f, const char *call) {
  const char *labels = "", *statements = "";
  int count = 0;
  FOR_PARAMETERS(p, f) {
    if (by_address(p) || (!is_kind(p, "rank") && !is_kind(p, "tag")) || count == 4) continue;
    labels = joined(labels, ", ", formatted("\"%s\"", p->name));
    statements = formatted("%s NOTE(%s->numbers[%d], %s);", statements, call, count++, p->name);
  }
  if (communicator_of(f) && !by_address(communicator_of(f)))
    statements = formatted("%s NOTE(%s->comm, %s);", statements, call, communicator_of(f)->name);
  return *call ? statements : formatted("{%s}", *labels ? labels : "NULL");
}

void print_stuck_functions(const struct model *model) {
  puts("#include \"trampoline/tools/current_calls.h\"\n");
  FOR_FUNCTIONS(f, model) {
    if (!is_watched(f)) continue;
    const struct parameter *request = first_of_kind(f, "request"), *comm = communicator_of(f);
    const bool waits = f->completes && request && by_address(request);
    printf("static const struct form form_%s = {\"%s\", %s, %s, %s};\n", f->stem, f->name,
           note_arguments(f, ""), comm && !by_address(comm) ? "true" : "false",
           waits ? "true" : "false");
    const char *before =
        formatted("struct watched *thread = this_thread(); struct noted *now = &thread->call;%s",
                  note_arguments(f, "now"));
    if (waits)
      before = formatted("%s NOTE(thread->requests, %s); NOTE(thread->request_count, %s);", before,
                         request->name, request->length ? request->length : "1");
    const char *after = "NOTE(now->form, NULL);";
    if (started_request(f))
      after = formatted("%s if (code == MPI_SUCCESS) { now = note_request(*%s, &form_%s);%s }",
                        after, started_request(f)->name, f->stem, note_arguments(f, "now"));
    print_function(f, formatted("%s begin_call(thread, &form_%s);", before, f->stem), after);
  }
}
