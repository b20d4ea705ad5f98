#include "c_syntax.h"

#include <ctype.h>
#include <string.h>

static const char *spell_type(const struct kind *kind, const char *type, enum side side) {
  if (side != PROGRAM) return type;
  if (kind->form == FORM_HANDLE) return "abi_handle";
  if (kind->form == FORM_OPAQUE) return "abi_pointer";
  if (kind->form == FORM_STATUS || same_string(kind->name, "f08_status")) return "ABI_Status";
  if (kind->form == FORM_CALLBACK) return formatted("ABI_%s", without_prefix(type));
  return kind->enumerated ? "int" : type;
}

const char *element_type(const struct parameter *p, enum side side) {
  return spell_type(p->kind, p->type, side);
}

bool by_address(const struct parameter *p) {
  return p->kind->pointer || p->direction != IN || p->byref || p->length;
}

static const char *declaration(const struct function *f, const struct parameter *p,
                               enum side side) {
  if (is_kind(p, "varargs")) return p->type;
  const char *hole = strstr(p->type, "%s");
  if (hole) return formatted("%.*s%s%s", (int)(hole - p->type), p->type, p->name, hole + 2);
  const bool constant = p->direction == IN && !f->is_callback && (p->kind->read_only || p->length);
  const char *type = formatted("%s%s", constant ? "const " : "", element_type(p, side));
  /* With brackets, gcc would warn of each sentinel that stands for an array. */
  if (is_array(p) && !p->kind->pointer) return formatted("%s %s[]", type, p->name);
  return formatted("%s %s%s", type, by_address(p) ? "*" : "", p->name);
}

const char *parameter_list(const struct function *f, enum side side) {
  const char *list = "";
  FOR_PARAMETERS(p, f) list = joined(list, ", ", declaration(f, p, side));
  return *list ? list : "void";
}

const char *argument_list(const struct function *f) {
  const char *list = "";
  FOR_PARAMETERS(p, f) {
    if (!is_kind(p, "varargs")) list = joined(list, ", ", p->name);
  }
  return list;
}

const char *return_type(const struct function *f, enum side side) {
  return f->returns ? spell_type(f->returns, f->returns->type, side) : "int";
}

const char *prototype(const struct function *f, const char *name, enum side side) {
  return formatted("%s %s(%s)", return_type(f, side), name, parameter_list(f, side));
}

const char *effort(const struct function *f) { return is_seldom(f) ? "SELDOM " : ""; }

const char *discard_arguments(const struct function *f) {
  const char *list = "";
  FOR_PARAMETERS(p, f) {
    if (!is_kind(p, "varargs")) list = formatted("%s(void)%s; ", list, p->name);
  }
  return list;
}

const struct parameter *error_parameter(const struct function *f) {
  if (f->file_errors) return NULL;
  static const char *const kinds[] = {"comm", "win", "file", "session", "errhandler"};
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
    const struct parameter *p = first_of_kind(f, kinds[i]);
    if (p && !by_address(p)) return p;
  }
  return NULL;
}

const char *error_object_kind(const struct function *f) {
  if (f->tool) return "MPT_ON_TOOL";
  if (f->file_errors) return "MPT_ON_FILE";
  const struct parameter *p = error_parameter(f);
  char *name = formatted("MPT_ON_%s", p ? p->kind->name : "nothing");
  for (char *c = name; *c; c++) *c = (char)toupper((unsigned char)*c);
  return name;
}
