/* Questions that several outputs ask of the model. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

bool is_kind(const struct parameter *p, const char *kind_name) {
  return same_string(p->kind->name, kind_name);
}

bool is_array(const struct parameter *p) { return p->length && p->kind->form != FORM_STRING; }

const struct parameter *find_parameter(const struct function *f, const char *name) {
  FOR_PARAMETERS(p, f) {
    if (same_string(p->name, name)) return p;
  }
  return NULL;
}

const struct parameter *first_of_kind(const struct function *f, const char *kind_name) {
  FOR_PARAMETERS(p, f) {
    if (is_kind(p, kind_name)) return p;
  }
  return NULL;
}

const struct function *find_function(const struct model *model, const char *name) {
  FOR_FUNCTIONS(f, model) {
    if (same_string(f->name, name)) return f;
  }
  return NULL;
}

const struct parameter *communicator_of(const struct function *f) {
  FOR_PARAMETERS(p, f) {
    if (is_kind(p, "comm") && p->direction == IN) return p;
  }
  return NULL;
}

const struct parameter *root_of(const struct function *f) { return find_parameter(f, f->rooted); }

const struct parameter *started_request(const struct function *f) {
  const struct parameter *p = first_of_kind(f, "request");
  return p && p->direction == OUT ? p : NULL;
}

bool is_seldom(const struct function *f) {
  if (f->returns) return false;
  FOR_PARAMETERS(p, f) {
    const bool changes_object = p->kind->form == FORM_HANDLE && p->direction != IN &&
                                !is_kind(p, "request") && !is_kind(p, "message");
    if (changes_object || p->kind->form == FORM_STRING || p->kind->form == FORM_CALLBACK ||
        is_kind(p, "file") || is_kind(p, "info") || is_kind(p, "session") || is_kind(p, "group") ||
        is_kind(p, "errhandler") || is_kind(p, "bsend_buffer") || is_kind(p, "bsend_address") ||
        (is_kind(p, "keyval") && !first_of_kind(f, "logical")))
      return true;
  }
  return f->tool || f->persistent || f->removed;
}

bool needs_vendor(const struct function *f) { return !f->local && !f->same_as; }

static int by_name(const void *a, const void *b) {
  return strcmp(((const struct constant *)a)->name, ((const struct constant *)b)->name);
}

const struct constant *late_bound_constants(const struct model *model) {
  struct constant *list = allocate_zeroed((model->group_count * MAX_MEMBERS + 1) * sizeof *list);
  size_t count = 0;
  FOR_GROUPS(group, model) {
    FOR_MEMBERS(c, group) {
      if (!c->late_bound) continue;
      list[count] = *c;
      list[count++].type = c->kind ? c->kind->type : "int";
    }
  }
  qsort(list, count, sizeof *list, by_name);
  return list;
}
