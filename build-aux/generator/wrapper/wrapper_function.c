/* Prints one function of a wrapper's table: it converts the arguments, calls the lower layer and
 * converts the results. wrapper/convert/convert.h has the helpers. */
#include "wrapper.h"

#include <stdio.h>

/* The parts of the function's body. */
struct body {
  const struct function *f;
  const char *before, *arguments;
  const char *after;      /* whatever the outcome */
  const char *on_success; /* these two end the function */
  const char *on_failure;
  bool uses_call, direct;
};

static void add(const char **part, const char *statement) {
  *part = formatted("%s  %s\n", *part, statement);
}

static bool is_rank_or_tag(const struct parameter *p) {
  return (is_kind(p, "rank") || is_kind(p, "tag")) && !by_address(p);
}

static const char *array_argument(struct body *body, const struct parameter *p) {
  const struct function *f = body->f;
  const char *name = p->name, *length = length_of(f, p, PROGRAM), *kind = p->kind->name;
  if (p->direction == OUT) {
    add(&body->on_success, formatted("convert_ints(%s, %s, %s_from_vendor);", name, length, kind));
    return name;
  }
  body->uses_call = true;
  const char *converted =
      formatted("converted_ints(&call, %s, %s, %s_to_vendor)", name, length, kind);
  if (p->kind->form == FORM_HANDLE)
    converted = formatted("DATATYPES_TO_VENDOR(&call, %s, %s)", name, length);
  add(&body->before, formatted("const %s *v_%s = %s;", p->type, name,
                               if_significant(f, p, PROGRAM, converted, "NULL")));
  return formatted("v_%s", name);
}

static const char *value_argument(struct body *body, const struct parameter *p) {
  const char *name = p->name, *kind = p->kind->name;
  if (is_rank_or_tag(p)) return name;
  if (p->direction == IN) return to_vendor(p, name);
  if (p->kind->pointer) {
    add(&body->on_success, formatted("%s_written(%s);", kind, name));
    return name;
  }
  const char *initial =
      p->direction == OUT ? "0" : formatted("%s ? %s_to_vendor(*%s) : 0", name, kind, name);
  add(&body->before, formatted("%s v_%s = %s;", p->type, name, initial));
  add(&body->on_success, formatted("if (%s) *%s = %s_from_vendor(v_%s);", name, name, kind, name));
  return formatted("%s ? &v_%s : NULL", name, name);
}

static const char *handle_argument(struct body *body, const struct parameter *p) {
  const char *name = p->name, *kind = p->kind->name;
  if (!by_address(p))
    return formatted(is_kind(p, "info") && !p->raw ? "info_for_vendor(v_%s)" : "v_%s", name);
  const char *in_place = formatted("(%s *)%s", p->type, name);
  if (body->direct && p == started_request(body->f)) {
    /* A transfer has a request even with MPI_PROC_NULL, so nothing is left to do after it. */
    add(&body->before, formatted("%s_to_be_written(%s);", kind, name));
    if (!first_of_kind(body->f, "tag")) add(&body->after, formatted("%s_changed(%s);", kind, name));
    return in_place;
  }
  if (p == started_request(body->f) || (p->direction == OUT && p->async)) {
    /* The vendor writes into the program's variable; MPI_Comm_idup does so after it returns. */
    if (p->async)
      add(&body->before, formatted("if (%s) *%s = 0;", name, name));
    else
      add(&body->on_success, formatted("%s_written(%s);", kind, name));
    add(&body->on_failure, formatted("%s_not_written(%s);", kind, name));
    return in_place;
  }
  if (p->direction == INOUT) { /* print_conversion has seen to a predefined handle */
    add(&body->after, formatted("%s_changed(%s);", kind, name));
    return in_place;
  }
  const char *initial =
      p->direction == OUT ? formatted("%s_null()", kind)
                          : formatted("%s ? %s_to_vendor(*%s) : %s_null()", name, kind, name, kind);
  add(&body->before, formatted("%s v_%s = %s;", p->type, name, initial));
  if (p->direction == OUT)
    add(&body->after, formatted("if (%s) *%s = %s_from_vendor(v_%s);", name, name, kind, name));
  return formatted("%s ? &v_%s : NULL", name, name);
}

static const char *status_argument(struct body *body, const struct parameter *p, bool ignored) {
  const char *name = p->name;
  if (ignored) return "MPI_STATUS_IGNORE";
  if (p->direction == OUT) {
    const bool of_request = first_of_kind(body->f, "request");
    add(&body->before, formatted("MPI_Status v_%s;\n  prepare_%sstatus(&v_%s);", name,
                                 of_request ? "request_" : "", name));
    const char *failed = of_request ? "OF_NO_REQUEST" : "OF_BLOCKING_CALL";
    const char *condition = p->if_flag ? formatted("if (*%s) ", p->if_flag) : "";
    add(&body->on_failure, formatted("status_from_vendor(%s, &v_%s, %s, 0);", name, name, failed));
    add(&body->on_success, formatted("%scode = status_from_vendor(%s, &v_%s, %s, code);", condition,
                                     name, name, of_request ? "OF_REQUEST" : failed));
    return formatted("&v_%s", name);
  }
  /* Not every vendor checks for the ignored status here. */
  add(&body->before,
      formatted("if (UNLIKELY(!%s)) return refuse_status(%s);", name, site_of(body->f, PROGRAM)));
  add(&body->before, formatted("MPI_Status v_%s = hidden_to_vendor(%s);", name, name));
  if (p->direction == INOUT)
    add(&body->after, formatted("hidden_from_vendor(%s, &v_%s);", name, name));
  return formatted("&v_%s", name);
}

static const char *string_argument(struct body *body, const struct parameter *p) {
  const char *name = p->name;
  if (p->length_source != LENGTH_STRING_LIMIT) return name;
  const char *limit = formatted("ABI_%s", without_prefix(p->length));
  add(&body->before, formatted("char v_%s[%s + %s] = \"\";", name, p->length, limit));
  add(&body->on_success, formatted("string_from_vendor(%s, v_%s, %s, %s);", name, name, limit,
                                   p->reports ? p->reports : "NULL"));
  return formatted("%s ? v_%s : NULL", name, name);
}

static const char *argument(struct body *body, const struct parameter *p, bool ignore_status) {
  if (is_array(p) && p->kind->form != FORM_PLAIN) return array_argument(body, p);
  switch (p->kind->form) {
  case FORM_VALUE: return value_argument(body, p);
  case FORM_HANDLE: return handle_argument(body, p);
  case FORM_STATUS: return status_argument(body, p, ignore_status);
  case FORM_STRING: return string_argument(body, p);
  case FORM_OPAQUE:
    return by_address(p) ? formatted("(%s *)%s", p->type, p->name) : to_vendor(p, p->name);
  case FORM_CALLBACK:
    body->uses_call = true;
    add(&body->before, formatted("%s *v_%s = CONVERTED(%s)(&call, %s);", p->type, p->name,
                                 without_prefix(p->type), p->name));
    return formatted("v_%s", p->name);
  case FORM_PLAIN: break;
  }
  const bool converted =
      body->direct ? may_be_in_place(body->f, p) : body->f->collective && is_kind(p, "buffer");
  return converted ? formatted("BUFFER_TO_VENDOR(%s)", p->name) : p->name;
}

static void print_call(const struct function *f, bool ignore_status, bool direct) {
  struct body body = {f, "", "", "", "", "", false, direct};
  FOR_PARAMETERS(p, f) {
    if (!is_kind(p, "varargs"))
      body.arguments = joined(body.arguments, ", ", argument(&body, p, ignore_status));
  }
  const char *call = formatted("AWAKE(%s)(%s)", f->stem, body.arguments);
  if (f->returns) {
    printf("  return %s;\n", call);
    return;
  }
  if (body.uses_call) {
    const struct parameter *request = started_request(f);
    call = formatted("call_end(&call, call.error ? call.error : %s, %s)", call,
                     request ? formatted("(MPI_Request *)%s", request->name) : "NULL");
  }
  printf("%s%s  int code = %s;\n%s", body.uses_call ? begin_call(f, PROGRAM) : "", body.before,
         call, body.after);
  if (direct)
    printf("%s  return code;\n", body.on_success);
  else if (*body.on_failure || *body.on_success)
    printf("  if (needs_conclusion(code)) {\n  if (begin_conclusion(code)) {\n%s  } else {\n  code "
           "= 0;\n%s  }\n"
           "  return end_conclusion(%s);\n  }\n%s  return code;\n",
           body.on_failure, body.on_success, error_scope(f), body.on_success);
  else
    printf("  return code_in(code, %s);\n", error_scope(f));
}

/* Only negative ranks and tags differ, so one test serves them all. */
static void print_sign_test(const struct function *f) {
  const char *any = "", *conversions = "";
  FOR_PARAMETERS(p, f) {
    if (!is_rank_or_tag(p)) continue;
    any = joined(any, " | ", p->name);
    conversions = formatted("%s %s = %s;", conversions, p->name, to_vendor(p, p->name));
  }
  if (*any) printf("  if (UNLIKELY((%s) < 0)) {%s }\n", any, conversions);
}

static void print_datatype_checks(const struct function *f) {
  if (!checks_datatypes(f)) return;
  FOR_PARAMETERS(p, f) {
    if (!is_kind(p, "datatype") || p->direction == OUT || p->raw) continue;
    printf("  if (UNLIKELY(%s)) return refuse_datatype(%s);\n",
           by_address(p) ? formatted("any_is_marker(%s, %s)", p->name, p->length ? p->length : "1")
                         : formatted("is_marker(%s)", p->name),
           site_of(f, PROGRAM));
  }
}

/* Converted ahead of the call, the handles share one load of their table's address. */
static void print_input_handles(const struct function *f) {
  bool first = true;
  FOR_PARAMETERS(p, f) {
    if (p->kind->form != FORM_HANDLE || by_address(p)) continue;
    if (first) puts("  const uintptr_t *const table = handle_table();");
    first = false;
    printf("  const %s v_%s = (%s)bits_in(table, %s);\n", p->type, p->name, p->type, p->name);
  }
}

/* After these, a call may return an error. */
static void print_end_of_direct_mode(const struct function *f) {
  const struct parameter *handler = first_of_kind(f, "errhandler"),
                         *session = first_of_kind(f, "session");
  bool has_callback = false;
  FOR_PARAMETERS(p, f) has_callback |= p->kind->form == FORM_CALLBACK;
  if ((session && session->direction == OUT) ||
      (started_request(f) && (first_of_kind(f, "file") || has_callback)))
    puts("  CONVERTED(end_direct_mode)();");
  else if (handler && !by_address(handler) && !first_of_kind(f, "file"))
    printf("  if (!is_fatal_handler(v_%s)) CONVERTED(end_direct_mode)();\n", handler->name);
}

static void print_body(const struct function *f, bool direct) {
  print_sign_test(f);
  print_input_handles(f);
  print_end_of_direct_mode(f);
  const struct parameter *status = first_of_kind(f, "status");
  if (status && status->direction == OUT) {
    printf("  if (!%s) {\n  KEEP_APART();\n", status->name);
    print_call(f, true, direct);
    puts("  }");
  }
  print_call(f, false, direct);
  puts("}\n");
}

/* The vendor changes a handle in the program's own variable, unless that holds a constant. */
static void print_in_place(const struct function *f, const struct parameter *handle) {
  const char *name = handle->name, *arguments = argument_list(f);
  printf("static inline __attribute__((always_inline)) %s {\n",
         prototype(f, formatted("in_place_%s", f->stem), PROGRAM));
  print_body(f, false);
  printf("static SELDOM __attribute__((noinline)) %s {\n",
         prototype(f, formatted("on_copy_%s", f->stem), PROGRAM));
  printf("  if (!%s) return refuse_null(\"%s\");\n", name, f->name);
  printf(
      "  abi_handle *const original = %s;\n  abi_handle copy = vendor_bits(*%s);\n  %s = &copy;\n",
      name, name, name);
  printf("  const int code = in_place_%s(%s);\n  *original = copy;\n  return code;\n}\n", f->stem,
         arguments);
}

static const struct parameter *changed_handle(const struct function *f) {
  FOR_PARAMETERS(p, f) {
    if (p->kind->form == FORM_HANDLE && p->direction == INOUT) return p;
  }
  return NULL;
}

void print_direct_conversion(const struct function *f) {
  const struct parameter *changed = changed_handle(f);
  printf("static %s {\n", prototype(f, formatted("direct_%s", f->stem), PROGRAM));
  print_datatype_checks(f);
  if (changed)
    printf("  if (needs_copy(%s)) return on_copy_%s(%s);\n", changed->name, f->stem,
           argument_list(f));
  print_body(f, true);
}

void print_conversion(const struct function *f) {
  const struct parameter *changed = changed_handle(f);
  if (changed) print_in_place(f, changed);
  printf("%s%s {\n", effort(f), prototype(f, formatted("CONVERTED(%s)", f->stem), PROGRAM));
  print_datatype_checks(f);
  if (!changed) {
    print_body(f, false);
    return;
  }
  const char *call = formatted("%s(%s)", f->stem, argument_list(f));
  printf("  return needs_copy(%s) ? on_copy_%s : in_place_%s;\n}\n\n", changed->name, call, call);
}
