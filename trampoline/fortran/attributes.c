#include "attributes.h"

#include "integer_handles.h"
#include "registry.h"

#include <stdlib.h>

union integer {
  MPI_Aint wide;
  MPI_Fint narrow;
};

/* Where the low bytes come first, C may read a narrow one as either type. */
static union integer make_integer(MPI_Aint value, bool narrow) {
  union integer integer = {.wide = value};
  if (narrow) integer.narrow = (MPI_Fint)value;
  return integer;
}

static MPI_Aint read_integer(union integer integer, bool narrow) {
  return narrow ? integer.narrow : integer.wide;
}

struct box {
  union integer value;
  bool narrow;
  int owner; /* the keyval whose delete callback frees it */
};

enum { NO_OWNER = 0 };

static struct registry boxes; /* by address */

/* By value, wide and narrow. C's callbacks do not tell us when they copy or delete an attribute, so
 * the boxes of C's keyvals are shared and stay for ever. */
static struct registry shared_boxes[2];

/* A keyval lives on, unseen, while attributes have it. Its record is freed when the vendor hands
 * out the same number again. */
static struct registry keyvals;

void adopt_keyval(int keyval, struct callbacks *callbacks) {
  free(registry_take(&keyvals, keyval));
  registry_add(&keyvals, keyval, callbacks);
}

void retire_keyval(int keyval) {
  struct callbacks *callbacks = registry_find(&keyvals, keyval);
  if (callbacks) callbacks->retired = true;
}

static struct box *new_box(int owner, MPI_Aint value, bool narrow) {
  struct box *box = malloc(sizeof *box);
  if (!box) return NULL;
  *box = (struct box){make_integer(value, narrow), narrow, owner};
  if (registry_add(&boxes, (intptr_t)box, box)) return box;
  free(box);
  return NULL;
}

static struct box *shared_box(MPI_Aint value, bool narrow) {
  struct box *box = registry_find(&shared_boxes[narrow], value);
  if (box) return box;
  box = new_box(NO_OWNER, value, narrow);
  if (box) registry_add(&shared_boxes[narrow], value, box);
  return box;
}

void *box_attribute(struct call *call, int keyval, MPI_Aint value, bool narrow) {
  const struct callbacks *callbacks = registry_find(&keyvals, keyval);
  struct box *box =
      callbacks && !callbacks->retired ? new_box(keyval, value, narrow) : shared_box(value, narrow);
  if (!box) fail_for_memory(call);
  return box;
}

void release_attribute(int keyval, void *attribute) {
  const struct box *box = registry_find(&boxes, (intptr_t)attribute);
  if (box && box->owner != NO_OWNER && box->owner == keyval)
    free(registry_take(&boxes, (intptr_t)attribute));
}

MPI_Aint attribute_value(int keyval, void *attribute) {
  switch (keyval) {
  case MPI_TAG_UB:
  case MPI_IO:
  case MPI_HOST:
  case MPI_WTIME_IS_GLOBAL:
  case MPI_APPNUM:
  case MPI_LASTUSEDCODE:
  case MPI_UNIVERSE_SIZE:
  case MPI_WIN_DISP_UNIT:
  case MPI_WIN_CREATE_FLAVOR:
  case MPI_WIN_MODEL: return *(const int *)attribute;
  case MPI_WIN_SIZE: return *(const MPI_Aint *)attribute;
  case MPI_WIN_BASE: return (MPI_Aint)attribute;
  default: break;
  }
  const struct box *box = registry_find(&boxes, (intptr_t)attribute);
  return box ? read_integer(box->value, box->narrow) : (MPI_Aint)attribute;
}

enum { COPY, DELETE };

typedef void copy_procedure(MPI_Fint *object, MPI_Fint *keyval, union integer *extra_state,
                            union integer *in, union integer *out, MPI_Fint *flag,
                            MPI_Fint *ierror);
typedef void delete_procedure(MPI_Fint *object, MPI_Fint *keyval, union integer *value,
                              union integer *extra_state, MPI_Fint *ierror);

/* The copy is of the same sort as the original: a box, or a pointer of C's. */
static int copy_attribute(const struct callbacks *callbacks, bool narrow, MPI_Fint object,
                          int keyval, void *original, void **copy, int *flag) {
  union integer state = make_integer(callbacks->state, narrow), out = {0},
                in = make_integer(attribute_value(keyval, original), narrow);
  MPI_Fint key = keyval, wanted = 0, ierror = MPI_SUCCESS;
  ((copy_procedure *)callbacks->procedures[COPY])(&object, &key, &state, &in, &out, &wanted,
                                                  &ierror);
  *flag = wanted != 0;
  if (!wanted || ierror != MPI_SUCCESS) return ierror;
  const MPI_Aint value = read_integer(out, narrow);
  if (registry_find(&boxes, (intptr_t)original)) {
    *copy = new_box(keyval, value, narrow);
    return *copy ? MPI_SUCCESS : MPI_ERR_NO_MEM;
  }
  *copy = value == read_integer(in, narrow) ? original : (void *)value;
  return MPI_SUCCESS;
}

static int delete_attribute(const struct callbacks *callbacks, bool narrow, MPI_Fint object,
                            int keyval, void *attribute) {
  union integer state = make_integer(callbacks->state, narrow),
                value = make_integer(attribute_value(keyval, attribute), narrow);
  MPI_Fint key = keyval, ierror = MPI_SUCCESS;
  ((delete_procedure *)callbacks->procedures[DELETE])(&object, &key, &value, &state, &ierror);
  if (ierror == MPI_SUCCESS) release_attribute(keyval, attribute);
  return ierror;
}

#define CALLBACKS(copy_name, delete_name, Handle, toint, narrow)                                   \
  int copy_name(Handle object, int keyval, void *extra_state, void *in, void *out, int *flag) {    \
    return copy_attribute(extra_state, narrow, toint(object), keyval, in, out, flag);              \
  }                                                                                                \
  int delete_name(Handle object, int keyval, void *attribute, void *extra_state) {                 \
    return delete_attribute(extra_state, narrow, toint(object), keyval, attribute);                \
  }

CALLBACKS(call_copy_function, call_delete_function, MPI_Comm, comm_to_fortran, true)
CALLBACKS(call_comm_copy_attr_function, call_comm_delete_attr_function, MPI_Comm, comm_to_fortran,
          false)
CALLBACKS(call_type_copy_attr_function, call_type_delete_attr_function, MPI_Datatype,
          datatype_to_fortran, false)
CALLBACKS(call_win_copy_attr_function, call_win_delete_attr_function, MPI_Win, win_to_fortran,
          false)
