/* Converts handles and their arrays. */
#include "body.h"

static const char *null_handle(const struct body *body, const struct parameter *p) {
  FOR_GROUPS(group, body->model) {
    if (group->kind == p->kind) return group->members[0].name;
  }
  fail_at_line(p->line, "`%s` is no handle", p->name);
}

/* The statement that tells Fortran of a change. A function that completes requests only frees. */
static const char *update(const struct body *body, const struct parameter *p, const char *value,
                          const char *handle) {
  if (body->f->completes)
    return formatted("if (LIKELY(%s == %s)) %s = FORTRAN_NULL_%s;", handle, null_handle(body, p),
                     value, p->kind->infix);
  return formatted("%s = %s_to_fortran(%s);", value, p->kind->name, handle);
}

static void open_request_arrays(struct body *body, const struct parameter *p, const char *length) {
  ADD(body, before, "struct request_arrays arrays;");
  ADD(body, before, "if (!open_request_arrays(&arrays, %s, true, false)) {", length);
  ADD(body, before, "  const int refusal = raise_no_memory(ON_NOTHING(\"%s\"));", body->f->name);
  ADD(body, before, "  if (ierror) *ierror = refusal;\n    return;\n  }");
  ADD(body, before, "MPI_Request *const c_%s = arrays.requests;", p->name);
}

static const char *convert_array(struct body *body, const struct parameter *p) {
  const char *name = p->name, *kind = p->kind->name, *condition = significance(body, p);
  const char *length = length_value(body, p, p->length);
  ADD(body, before, "const MPI_Count %s_count = %s;", name,
      *condition ? formatted("%s ? %s : 0", condition, length) : length);
  if (is_kind(p, "request"))
    open_request_arrays(body, p, length);
  else
    ADD(body, before, "%s *c_%s = call_allocate(%s, %s_count, sizeof(%s));", p->type, name,
        call_record(body), name, p->type);
  const char *each =
      formatted("_Pragma(\"GCC unroll %d\") for (MPI_Count i = 0; i < %s_count; i++)",
                is_kind(p, "request") ? 4 : 1, name);
  const char *value = formatted("%s[i]", name), *handle = formatted("c_%s[i]", name);
  ADD(body, before, "if (c_%s) %s %s = %s;", name, each, handle,
      p->direction == OUT ? null_handle(body, p) : formatted("%s_to_c(%s)", kind, value));
  if (p->direction == INOUT)
    ADD(body, after, "if (c_%s) %s { %s }", name, each, update(body, p, value, handle));
  if (is_kind(p, "request")) ADD(body, after, "close_request_arrays(&arrays);");
  if (p->direction == OUT) /* C may fill it only in part. */
    ADD(body, after, "if (code == MPI_SUCCESS) %s if (%s != %s) %s", each, handle,
        null_handle(body, p), update(body, p, value, handle));
  return formatted("c_%s", name);
}

static const char *convert_late_output(struct body *body, const struct parameter *p) {
  if (!is_kind(p, "comm") || p->direction != OUT)
    fail_at_line(p->line, "in Fortran, only a new communicator can be an async handle");
  ADD(body, before, "%s *c_%s = late_comm(%s, %s, write_comm);", p->type, p->name,
      call_record(body), p->name);
  ADD(body, after, "publish_late_comm(c_%s, code);", p->name);
  return formatted("c_%s", p->name);
}

const char *convert_handle(struct body *body, const struct parameter *p) {
  if (p->length) return convert_array(body, p);
  if (p->async) return convert_late_output(body, p);
  const char *name = p->name, *kind = p->kind->name, *handle = formatted("c_%s", name);
  if (p->direction == OUT) {
    const bool started = p == started_request(body->f);
    ADD(body, handles, "%s %s%s;", p->type, handle,
        started ? "" : formatted(" = %s", null_handle(body, p)));
    ADD(body, after, "*%s = LIKELY(code == MPI_SUCCESS) ? %s%s_to_fortran(%s) : FORTRAN_NULL_%s;",
        name, started ? "new_" : "", kind, handle, p->kind->infix);
  } else if (body->procedure.fallback && (is_kind(p, "comm") || is_kind(p, "datatype"))) {
    ADD(body, handles, "%s %s;", p->type, handle);
    ADD(body, handles, "if (!%s_at_hand(*%s, &%s)) %s", kind, name, handle,
        body->procedure.fallback);
  } else {
    ADD(body, handles, "%s %s = %s_to_c(*%s);", p->type, handle, kind, name);
  }
  if (p->direction == INOUT) {
    const char *change = update(body, p, formatted("*%s", name), handle);
    if (!body->f->completes) {
      ADD(body, handles, "const %s old_%s = %s;", p->type, name, handle);
      change = formatted("if (%s != old_%s) %s", handle, name, change);
    }
    ADD(body, after, "%s", change);
  }
  return p->direction != IN || p->byref ? formatted("&%s", handle) : handle;
}
