#include "wrapper.h"

const char *to_vendor(const struct parameter *p, const char *value) {
  return formatted("%s_to_vendor(%s)", p->kind->name, value);
}

static const char *vendor_handle(const struct parameter *p, enum side side) {
  return side == VENDOR ? p->name : to_vendor(p, p->name);
}

const char *site_of(const struct function *f, enum side side) {
  const struct parameter *object = error_parameter(f);
  const char *absent = f->file_errors ? "MPI_FILE_NULL" : "0";
  return formatted("ON(\"%s\", %s, %s)", f->name, error_object_kind(f),
                   object ? vendor_handle(object, side) : absent);
}

static bool takes(const struct function *f, const char *kind) {
  const struct parameter *p = first_of_kind(f, kind);
  return p && p->direction != OUT;
}

const char *error_scope(const struct function *f) {
  if (f->refuses_world) {
    const struct parameter *comm = first_of_kind(f, "comm");
    return by_address(comm) ? formatted("scope_of_comm(%s ? *%s : 0)", comm->name, comm->name)
                            : formatted("scope_of_comm(BITS(v_%s))", comm->name);
  }
  if (takes(f, "comm") || takes(f, "win") || takes(f, "session") || takes(f, "message"))
    return "ON_VALID_OBJECT";
  if (takes(f, "request")) return "ON_OPERATIONS";
  const bool has_object = f->tool || f->file_errors || takes(f, "file") || error_parameter(f);
  return has_object ? "ALL_ON_OBJECT" : "NONE_ON_OBJECT";
}

const char *begin_call(const struct function *f, enum side side) {
  return formatted("  struct call call;\n  call_begin(&call, %s, %s);\n", site_of(f, side),
                   f->persistent        ? "PERSISTENT_REQUEST"
                   : started_request(f) ? "NEW_REQUEST"
                                        : "NO_REQUEST");
}

const char *length_of(const struct function *f, const struct parameter *p, enum side side) {
  if (p->length_source != LENGTH_COMMUNICATOR) return p->length;
  return formatted("count_%s(&call, %s)", p->length + 1, vendor_handle(communicator_of(f), side));
}

const char *if_significant(const struct function *f, const struct parameter *p, enum side side,
                           const char *used, const char *ignored) {
  /* On both sides the root has the vendor's value by now. */
  const char *condition = "";
  if (p->root)
    condition = formatted("is_root(&call, %s, %s)", vendor_handle(communicator_of(f), side),
                          root_of(f)->name);
  if (p->leaf) condition = formatted("%s >= 0", root_of(f)->name);
  if (p->member) condition = formatted("%s != MPI_PROC_NULL", root_of(f)->name);
  if (p->unless) {
    const struct parameter *other = find_parameter(f, p->unless);
    const char *test =
        is_kind(other, "op")
            ? formatted("%s != MPI_NO_OP", vendor_handle(other, side))
            : formatted("%s != %s_IN_PLACE", other->name, side == VENDOR ? "MPI" : "ABI");
    condition = joined(condition, " && ", test);
  }
  return *condition ? formatted("(%s ? %s : %s)", condition, used, ignored) : used;
}

bool may_be_in_place(const struct function *f, const struct parameter *p) {
  if (!f->collective || !is_kind(p, "buffer")) return false;
  FOR_PARAMETERS(other, f) {
    if (other->unless) return same_string(other->unless, p->name);
  }
  return p->direction == IN && communicator_of(f);
}

bool checks_datatypes(const struct function *f) {
  return !first_of_kind(f, "buffer") && first_of_kind(f, "datatype");
}
