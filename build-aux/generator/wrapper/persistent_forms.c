/* Prints each persistent collective in terms of its nonblocking form.
 * wrapper/provided/requests/persistent.h has the helpers. */
#include "../outputs.h"
#include "wrapper.h"

#include <stdio.h>

static bool is_provided(const struct function *f) { return f->starts_as && !f->small; }

/* Whether the nonblocking form takes the argument as it was given. */
static bool is_saved(const struct parameter *p) {
  return !is_kind(p, "comm") && !is_kind(p, "info") && !is_kind(p, "request");
}

static const char *kept_value(const struct function *f, const struct parameter *p) {
  const char *name = p->name;
  if (is_array(p)) {
    const char *length = length_of(f, p, VENDOR);
    return if_significant(
        f, p, VENDOR,
        is_kind(p, "datatype")
            ? formatted("keep_datatypes(&call, %s, %s)", name, length)
            : formatted("keep_array(&call, %s, %s, sizeof *%s)", name, length, name),
        "NULL");
  }
  if (p->kind->form != FORM_HANDLE) return name;
  if (!is_kind(p, "datatype") && !is_kind(p, "op"))
    fail_at_line(p->line, "a persistent collective cannot keep the kind `%s`", p->kind->name);
  return if_significant(f, p, VENDOR, formatted("keep_%s(&call, %s)", p->kind->name, name), name);
}

static void print_start(const struct function *f) {
  const char *arguments = "";
  printf("struct saved_%s {\n  struct private_comm private;\n", f->stem);
  FOR_PARAMETERS(p, f) {
    if (!is_saved(p)) continue;
    printf("  %s%s %s%s;\n", p->direction == IN && by_address(p) ? "const " : "", p->type,
           by_address(p) ? "*" : "", p->name);
    arguments = formatted("%ssaved->%s, ", arguments, p->name);
  }
  printf(
      "};\nstatic int start_%s(struct compound *compound) {\n"
      "  const struct saved_%s *saved = compound->state;\n"
      "  return persistent_started(compound, mpi.%s(%ssaved->private.comm, compound->parts));\n}\n",
      f->stem, f->stem, without_prefix(f->starts_as), arguments);
}

static void print_init(const struct function *f) {
  printf("static SELDOM %s {\n  (void)%s;\n%s",
         prototype(f, formatted("provided_%s", f->stem), VENDOR), first_of_kind(f, "info")->name,
         begin_call(f, VENDOR));
  printf("  static const struct compound_rules rules = {start_%s, NULL, persistent_finished, "
         "persistent_cancelled};\n"
         "  struct saved_%s saved = {.private = make_private_comm(&call, %s)};\n",
         f->stem, f->stem, communicator_of(f)->name);
  FOR_PARAMETERS(p, f) {
    if (is_saved(p)) printf("  saved.%s = %s;\n", p->name, kept_value(f, p));
  }
  printf("  struct compound *compound = call_add_compound(&call, &rules, 1, sizeof saved);\n"
         "  if (compound) *(struct saved_%s *)compound->state = saved;\n"
         "  return call_end_compound(&call, compound, %s);\n}\n",
         f->stem, started_request(f)->name);
}

/* The vendor's own, with the handles kept. */
static void print_keeping(const struct function *f) {
  printf("static SELDOM %s {\n%s", prototype(f, formatted("keeping_%s", f->stem), VENDOR),
         begin_call(f, VENDOR));
  printf("  keep_comm(&call, %s);\n", communicator_of(f)->name);
  FOR_PARAMETERS(p, f) {
    if (is_saved(p) && p->kind->form == FORM_HANDLE) printf("  (void)%s;\n", kept_value(f, p));
  }
  printf("  ATTEMPT(&call, below.%s(%s));\n  return call_end(&call, call.error, %s);\n}\n", f->stem,
         argument_list(f), started_request(f)->name);
}

static void print_keeping_layer(const struct model *model) {
  puts("static struct functions below;");
  FOR_FUNCTIONS(f, model) {
    if (is_provided(f)) print_keeping(f);
  }
  puts("void keep_persistent_arguments(void) {");
  FOR_FUNCTIONS(f, model) {
    if (is_provided(f)) printf("  AMEND(%s, keeping_%s);\n", f->stem, f->stem);
  }
  puts("}");
}

void print_persistent_source(const struct model *model) {
  puts("#include \"provided/requests/persistent.h\"\n#include \"quirks/quirks.h\"\n");
  print_keeping_layer(model);
  FOR_FUNCTIONS(f, model) {
    if (!is_provided(f)) continue;
    if (!find_function(model, f->starts_as) || !first_of_kind(f, "info") || !communicator_of(f) ||
        !started_request(f))
      fail_at_line(f->line, "starts_as needs a known function, and a comm, an info and a request");
    print_start(f);
    print_init(f);
  }
  puts("void provide_persistent_collectives(void) {");
  FOR_FUNCTIONS(f, model) {
    if (is_provided(f))
      printf("  if (mpi.%s) PROVIDE(%s, provided_%s);\n", without_prefix(f->starts_as), f->stem,
             f->stem);
  }
  puts("}");
}
