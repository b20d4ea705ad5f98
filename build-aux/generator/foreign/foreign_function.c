/* Prints one function of the library: it converts the arguments, calls the trampoline's table and
 * converts the results. trampoline/foreign/translation.h has the helpers. For an argument x, abi_x
 * is what the table's function gets. */
#include "../wrapper/wrapper.h"
#include "facts.h"
#include "foreign.h"

#include <stdio.h>

struct body {
  const struct function *f;
  const char *before, *after, *last;
  bool uses_call;
};

#define ADD(body, part, ...)                                                                       \
  ((body)->part = formatted("%s  %s\n", (body)->part, formatted(__VA_ARGS__)))

static bool is_rank_or_tag(const struct parameter *p) {
  return (is_kind(p, "rank") || is_kind(p, "tag")) && !by_address(p);
}

/* Programs for an interface without large counts do not call those forms. */
static bool is_rare(const struct function *f) {
  return is_seldom(f) ||
         (f->large_form_of && same_string(find_fact(VALUE, "MPI_VERSION")->value, "3"));
}

static const char *pace(const struct function *f, const struct parameter *p) {
  return p->kind->form == FORM_HANDLE && is_rare(f) ? "_seldom" : "";
}

/* Junk may stand for a handle that the standard ignores. Infos and a second communicator count on
 * one rank only in some functions. */
static const char *to_abi(const struct function *f, const struct parameter *p) {
  const bool ignorable = p->root || p->leaf || p->member || p->unless || is_kind(p, "info") ||
                         (is_kind(p, "comm") && p != first_of_kind(f, "comm"));
  const bool careful = p->kind->form == FORM_HANDLE && (ignorable || (p->length && p->async));
  return formatted("%s%s%s_to_abi", p->kind->name, careful ? "_or_junk" : "", pace(f, p));
}

static const char *foreign_length(const struct function *f, const struct parameter *p) {
  if (p->length_source == LENGTH_COMMUNICATOR)
    return formatted("count_%s(&call, abi_%s)", p->length + 1, communicator_of(f)->name);
  return by_address(find_parameter(f, p->length)) ? formatted("%s ? *%s : 0", p->length, p->length)
                                                  : p->length;
}

static const char *is_used(const struct function *f, const struct parameter *p) {
  if (p->unless) return formatted("%s && %s != FOREIGN_IN_PLACE", p->name, p->unless);
  if (!p->root) return p->name;
  return formatted("%s && is_root(&call, abi_%s, %s)", p->name, communicator_of(f)->name,
                   root_of(f)->name);
}

/* What the call has done to a request. */
static const char *request_result(const struct function *f, const char *theirs, const char *ours) {
  return f->completes
             ? formatted("if (%s == request_null()) %s = FOREIGN_REQUEST_NULL;", ours, theirs)
             : formatted("%s = request_from_abi(%s);", theirs, ours);
}

static const char *statuses_argument(struct body *body, const struct parameter *p) {
  const char *name = p->name, *length = foreign_length(body->f, p);
  const struct parameter *indices = first_of_kind(body->f, "index");
  const struct parameter *flag = first_of_kind(body->f, "logical");
  ADD(body, before, "MPI_Status *const abi_%s = arrays.statuses;", name);
  ADD(body, before, "if (abi_%s) mark_unwritten(abi_%s, %s);", name, name, length);
  ADD(body, after, "if (abi_%s%s) statuses_from_abi(%s, abi_%s, %s, code, %s);", name,
      flag ? formatted(" && (code || *%s)", flag->name) : "", name, name,
      indices ? formatted("statuses_filled(%s, %s)", indices->length, length) : length,
      indices || flag ? "ALL_CALLS_SET_ERROR" : "true");
  return formatted("abi_%s", name);
}

static void open_request_arrays(struct body *body, const struct parameter *p) {
  const struct parameter *statuses = first_of_kind(body->f, "status");
  ADD(body, before, "struct request_arrays arrays;");
  ADD(body, before, "if (!open_request_arrays(&arrays, %s, %s, %s))", p->length, p->name,
      statuses && statuses->length ? formatted("!is_ignored(%s)", statuses->name) : "false");
  ADD(body, before, "  return finish(raise_no_memory(ON_NOTHING(\"%s\")));", body->f->name);
  ADD(body, before, "MPI_Request *const abi_%s = arrays.requests;", p->name);
  body->last = "  close_request_arrays(&arrays);\n";
}

static const char *array_argument(struct body *body, const struct parameter *p) {
  const struct function *f = body->f;
  const char *name = p->name, *kind = p->kind->name;
  if (p->length_source == LENGTH_UNSTATED) return name; /* amended by hand */
  if (p->kind->form == FORM_STATUS) return statuses_argument(body, p);
  ADD(body, before, "const MPI_Count %s_length = %s ? (%s) : 0;", name, is_used(f, p),
      foreign_length(f, p));
  const bool hot = is_kind(p, "request");
  if (hot) {
    open_request_arrays(body, p);
  } else {
    body->uses_call = true;
    ADD(body, before, "%s *const abi_%s = %s ? call_allocate(&call, %s_length, sizeof(%s)) : NULL;",
        p->type, name, name, name, p->type);
  }
  const char *each =
      formatted("if (abi_%s) FOR_%s(i, %s_length)", name, hot ? "MANY" : "INDEX", name);
  const char *theirs = formatted("%s[i]", name), *ours = formatted("abi_%s[i]", name);
  if (p->direction == OUT) {
    ADD(body, before, "%s %s = UNWRITTEN(%s);", each, ours, p->type);
    ADD(body, after, "%s if (%s != UNWRITTEN(%s)) %s = %s_from_abi(%s);", each, ours, p->type,
        theirs, kind, ours);
  } else {
    ADD(body, before, "%s %s = %s(%s);", each, ours, to_abi(f, p), theirs);
  }
  if (p->direction == INOUT) ADD(body, after, "%s %s", each, request_result(f, theirs, ours));
  return formatted("abi_%s", name);
}

static const char *scalar_argument(struct body *body, const struct parameter *p) {
  const struct function *f = body->f;
  const char *name = p->name, *kind = p->kind->name, *ours = formatted("abi_%s", name);
  const bool is_handle = p->kind->form == FORM_HANDLE;
  if (is_rank_or_tag(p)) return name;
  if (!by_address(p)) return is_handle ? ours : formatted("%s(%s)", to_abi(f, p), name);
  if (p->kind->pointer && p->direction == IN) return formatted("%s_to_abi(%s)", kind, name);
  if (p->kind->pointer) {
    ADD(body, after, "if (!code) %s_written(%s);", kind, name);
    return formatted("%s_to_abi(%s)", kind, name);
  }
  if (p->async) {
    body->uses_call = true;
    ADD(body, before, "%s *const %s = late_%s(&call, %s, write_%s);", p->type, ours, kind, name,
        kind);
    ADD(body, after, "publish_late_%s(%s, code);", kind, ours);
    return ours;
  }
  if (p == started_request(f)) { /* finish_with_request writes it */
    ADD(body, before, "%s %s;", p->type, ours);
    return formatted("LIKELY(%s) ? &%s : NULL", name, ours);
  }
  const char *unset =
      is_handle ? formatted("%s_null()", kind) : formatted("UNWRITTEN(%s)", p->type);
  const char *write = formatted("*%s = %s%s_from_abi(%s);", name, kind, pace(f, p), ours);
  if (p->direction == OUT) {
    ADD(body, before, "%s %s = %s;", p->type, ours, unset);
    ADD(body, after, "if (%s) %s", is_handle ? name : formatted("%s != %s", ours, unset), write);
  } else {
    ADD(body, before, "%s %s = %s ? %s(*%s) : %s;", p->type, ours, name, to_abi(f, p), name, unset);
  }
  if (p->direction == INOUT && f->completes) {
    ADD(body, after, "if (%s) { %s }", name, request_result(f, formatted("*%s", name), ours));
  } else if (p->direction == INOUT) {
    ADD(body, before, "const %s old_%s = %s;", p->type, name, ours);
    ADD(body, after, "if (%s != old_%s) %s", ours, name, write);
  }
  return formatted("LIKELY(%s) ? &%s : NULL", name, ours);
}

static const char *status_argument(struct body *body, const struct parameter *p) {
  const char *name = p->name, *given = formatted("!is_ignored(%s)", name);
  ADD(body, before, "MPI_Status abi_%s;", name);
  if (p->direction == OUT) {
    ADD(body, before, "if (%s) abi_%s = unwritten_status;", given, name);
    ADD(body, after, "if (%s%s) status_from_abi(%s, &abi_%s);", given,
        p->if_flag ? formatted(" && (code || *%s)", p->if_flag) : "", name, name);
  } else {
    ADD(body, before, "if (%s) abi_%s = hidden_to_abi(%s);", given, name, name);
  }
  if (p->direction == INOUT)
    ADD(body, after, "if (%s) hidden_from_abi(%s, &abi_%s);", given, name, name);
  return formatted("%s ? &abi_%s : MPI_STATUS_IGNORE", given, name);
}

static const char *string_argument(struct body *body, const struct parameter *p) {
  const char *name = p->name;
  if (p->length_source != LENGTH_STRING_LIMIT) return name;
  ADD(body, before, "char abi_%s[%s] = \"\";", name, p->length);
  ADD(body, after, "if (!code) string_from_abi(%s, abi_%s, FOREIGN_%s, %s);", name, name,
      without_prefix(p->length), p->reports ? p->reports : "NULL");
  return formatted("%s ? abi_%s : NULL", name, name);
}

static const char *argument(struct body *body, const struct parameter *p) {
  const char *name = p->name;
  switch (p->kind->form) {
  case FORM_VALUE:
  case FORM_HANDLE: return p->length ? array_argument(body, p) : scalar_argument(body, p);
  case FORM_STATUS: return p->length ? array_argument(body, p) : status_argument(body, p);
  case FORM_OPAQUE: return by_address(p) ? name : scalar_argument(body, p);
  case FORM_STRING: return string_argument(body, p);
  case FORM_CALLBACK:
    body->uses_call = true;
    ADD(body, before, "%s *const abi_%s = %s_to_abi(&call, %s);", p->type, name, p->type, name);
    return formatted("abi_%s", name);
  case FORM_PLAIN: break;
  }
  if (is_kind(p, "attribute") || is_kind(p, "int_attribute")) {
    if (p->direction == OUT)
      ADD(body, after, "if (!code && *%s) attribute_written(%s, %s);",
          first_of_kind(body->f, "logical")->name, name, first_of_kind(body->f, "keyval")->name);
  }
  return body->f->collective && is_kind(p, "buffer") ? formatted("BUFFER_TO_ABI(%s)", name) : name;
}

/* Other conversions depend on these. Only negative ranks and tags differ, so one test serves all.
 */
static void print_inputs(const struct function *f) {
  const char *any = "", *conversions = "";
  FOR_PARAMETERS(p, f) {
    if (p->kind->form == FORM_HANDLE && !by_address(p))
      printf("  const %s abi_%s = %s(%s);\n", p->type, p->name, to_abi(f, p), p->name);
    if (!is_rank_or_tag(p)) continue;
    any = joined(any, " | ", p->name);
    conversions = formatted("%s %s = %s(%s);", conversions, p->name, to_abi(f, p), p->name);
  }
  if (*any) printf("  if (UNLIKELY((%s) < 0)) {%s }\n", any, conversions);
}

/* A request keeps the call's memory if it goes on using any. */
static const char *product_of(const struct function *f) {
  FOR_PARAMETERS(p, f) {
    if (p->async && p->kind->form == FORM_HANDLE)
      return f->persistent ? "PERSISTENT_REQUEST" : "NEW_REQUEST";
  }
  return NULL;
}

/* Nothing is left to do after the call, and a misplaced MPI_IN_PLACE cannot return an error. */
static void print_direct_jump(const struct function *f) {
  struct body unused = {f, "", "", "", false};
  const char *arguments = "";
  FOR_PARAMETERS(p, f) {
    const bool is_as_given = is_kind(p, "buffer") && !may_be_in_place(f, p);
    arguments = joined(arguments, ", ", is_as_given ? p->name : argument(&unused, p));
  }
  printf("  if (LIKELY(is_direct)) return seen.%s(%s);\n", f->stem, arguments);
}

static void print_call(const struct function *f) {
  struct body body = {f, "", "", "", false};
  const char *arguments = "";
  FOR_PARAMETERS(p, f) {
    if (!is_kind(p, "varargs")) arguments = joined(arguments, ", ", argument(&body, p));
  }
  const char *call = formatted("seen.%s(%s)", f->stem, arguments);
  print_inputs(f);
  if (f->returns) {
    printf("  return %s;\n", call);
    return;
  }
  if ((has_direct_form(f) || same_string(f->name, "MPI_Type_size")) && !*body.before &&
      !*body.after) {
    print_direct_jump(f);
    /* Read apart, or the compiler loads the address for both ways, and the jump costs one more. */
    call = formatted("((volatile union table *)&seen)->%s(%s)", f->stem, arguments);
  }
  const char *result = "code";
  if (body.uses_call) {
    const struct parameter *comm = communicator_of(f);
    const char *product = product_of(f);
    printf("  struct call call;\n  call_begin(&call, %s, %s);\n",
           comm ? formatted("ON_COMM(\"%s\", abi_%s)", f->name, comm->name)
                : formatted("ON_NOTHING(\"%s\")", f->name),
           product ? product : "NO_REQUEST");
    call = formatted("call.error ? call.error : %s", call);
    result = formatted("call_end(&call, code, %s)",
                       product ? formatted("&abi_%s", started_request(f)->name) : "NULL");
  }
  printf("%s  const int code = %s;\n%s%s", body.before, call, body.after, body.last);
  const struct parameter *request = started_request(f);
  if (request)
    printf("  return finish_with_request(%s, %s, &abi_%s);\n", result, request->name,
           request->name);
  else
    printf("  return finish(%s);\n", result);
}

/* Handles and statuses get their Fortran forms without the wrapper. */
static bool print_change_of_form(const struct function *f) {
  const struct parameter *from = f->parameters;
  if (f->returns && f->returns->form == FORM_HANDLE)
    printf("  return %s_from_integer(%s);\n", f->returns->name, from->name);
  else if (f->returns && f->parameter_count == 1 && from->kind->form == FORM_HANDLE)
    printf("  return %s_to_integer(%s);\n", from->kind->name, from->name);
  else if (first_of_kind(f, "f_status"))
    printf("  return copy_status(%s, %s);\n", from[1].name, from->name);
  else
    return false;
  return true;
}

void print_foreign_function(const struct function *f) {
  printf("%s%s {\n", is_rare(f) ? "SELDOM " : "", foreign_prototype(f));
  const struct parameter *status = first_of_kind(f, "status");
  if (f->completes && status && !status->length) { /* so that the compiler tests this only once */
    printf("  if (is_ignored(%s)) {\n", status->name);
    print_call(f);
    puts("  }");
  }
  if (!print_change_of_form(f)) print_call(f);
  puts("}\n");
}
