/* Attributes: the predefined ones, and what callbacks are given and may return. */
#include "check.h"
#include <stdint.h>

static char values[2];

/* The extra state of every keyval here. */
struct seen {
  int copies, deletions, keyval, result;
  uintptr_t object;
  void *value;
};

static int copied(uintptr_t object, int keyval, struct seen *seen, void *in, void *out, int *flag) {
  *seen = (struct seen){seen->copies + 1, seen->deletions, keyval, seen->result, object, in};
  *(void **)out = &values[1];
  *flag = 1;
  return seen->result;
}

static int deleted(uintptr_t object, int keyval, void *value, struct seen *seen) {
  *seen = (struct seen){seen->copies, seen->deletions + 1, keyval, seen->result, object, value};
  return seen->result;
}

static int copy_comm(MPI_Comm comm, int keyval, void *state, void *in, void *out, int *flag) {
  int size = 0;
  CHECK(MPI_Comm_size(comm, &size) == MPI_SUCCESS && size == 2);
  return copied((uintptr_t)comm, keyval, state, in, out, flag);
}

static int delete_comm(MPI_Comm comm, int keyval, void *value, void *state) {
  return deleted((uintptr_t)comm, keyval, value, state);
}

static int copy_type(MPI_Datatype type, int keyval, void *state, void *in, void *out, int *flag) {
  return copied((uintptr_t)type, keyval, state, in, out, flag);
}

static int delete_type(MPI_Datatype type, int keyval, void *value, void *state) {
  return deleted((uintptr_t)type, keyval, value, state);
}

static int delete_win(MPI_Win win, int keyval, void *value, void *state) {
  return deleted((uintptr_t)win, keyval, value, state);
}

#define CHECK_SEEN(seen, handle, key, attribute)                                                   \
  CHECK((seen).object == (uintptr_t)(handle) && (seen).keyval == (key) &&                          \
        (seen).value == (attribute))

static void *comm_attribute(MPI_Comm comm, int keyval) {
  void *value = NULL;
  int flag = 0;
  OK(MPI_Comm_get_attr(comm, keyval, &value, &flag));
  return flag ? value : NULL;
}

static void predefined(void) {
  const int *host = comm_attribute(MPI_COMM_WORLD, MPI_HOST),
            *io = comm_attribute(MPI_COMM_WORLD, MPI_IO);
  const int *global = comm_attribute(MPI_COMM_WORLD, MPI_WTIME_IS_GLOBAL);
  const int *last = comm_attribute(MPI_COMM_WORLD, MPI_LASTUSEDCODE);
  const int *application = comm_attribute(MPI_COMM_WORLD, MPI_APPNUM);
  const int *universe = comm_attribute(MPI_COMM_WORLD, MPI_UNIVERSE_SIZE);
  CHECK(host && *host == MPI_PROC_NULL);
  CHECK(io && *io == MPI_ANY_SOURCE);
  CHECK(global && (*global == 0 || *global == 1));
  CHECK(last && *last >= MPI_ERR_LASTCODE);
  CHECK(application && *application == 0);
  CHECK(!universe || *universe >= 1);
  if (errors_return()) CHECK(MPI_Comm_set_attr(MPI_COMM_WORLD, MPI_TAG_UB, values) != MPI_SUCCESS);
  FAILS(MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_KEYVAL_INVALID, &host, &(int){0}), MPI_ERR_KEYVAL);
}

static void on_communicators(void) {
  struct seen seen = {0};
  int keyval;
  MPI_Comm copy;
  OK(MPI_Comm_create_keyval(copy_comm, delete_comm, &keyval, &seen));
  CHECK(comm_attribute(MPI_COMM_WORLD, keyval) == NULL);
  OK(MPI_Comm_set_attr(MPI_COMM_WORLD, keyval, &values[0]));
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &copy));
  CHECK_SEEN(seen, MPI_COMM_WORLD, keyval, &values[0]);
  CHECK(comm_attribute(copy, keyval) == &values[1]);
  OK(MPI_Comm_delete_attr(MPI_COMM_WORLD, keyval));
  CHECK_SEEN(seen, MPI_COMM_WORLD, keyval, &values[0]);

  const int freed_keyval = keyval;
  MPI_Comm freed_copy = copy;
  OK(MPI_Comm_free_keyval(&keyval)); /* the copy still uses it */
  CHECK_EQ(keyval, MPI_KEYVAL_INVALID);
  OK(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &keyval, NULL));
  OK(MPI_Comm_free(&copy));
  CHECK_SEEN(seen, freed_copy, freed_keyval, &values[1]);
  CHECK(seen.copies == 1 && seen.deletions == 2);
  OK(MPI_Comm_free_keyval(&keyval));
}

static void on_datatypes(void) {
  struct seen seen = {0};
  int keyval, flag = 0;
  void *value = NULL;
  MPI_Datatype copy;
  OK(MPI_Type_create_keyval(copy_type, delete_type, &keyval, &seen));
  OK(MPI_Type_set_attr(MPI_DOUBLE, keyval, &values[0]));
  OK(MPI_Type_dup(MPI_DOUBLE, &copy));
  CHECK_SEEN(seen, MPI_DOUBLE, keyval, &values[0]);
  OK(MPI_Type_get_attr(copy, keyval, &value, &flag));
  CHECK(flag && value == &values[1]);
  OK(MPI_Type_delete_attr(MPI_DOUBLE, keyval));
  CHECK_SEEN(seen, MPI_DOUBLE, keyval, &values[0]);
  OK(MPI_Type_free_keyval(&keyval));
  CHECK_EQ(keyval, MPI_KEYVAL_INVALID);
  OK(MPI_Type_free(&copy));
  CHECK(seen.deletions == 2 && seen.value == &values[1]);
}

static void on_windows(void) {
  struct seen seen = {0};
  int keyval, flag = 0;
  void *value = NULL, *base;
  MPI_Win win;
  OK(MPI_Win_allocate(8, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &base, &win));
  OK(MPI_Win_create_keyval(MPI_WIN_DUP_FN, delete_win, &keyval, &seen));
  OK(MPI_Win_set_attr(win, keyval, &values[0]));
  OK(MPI_Win_get_attr(win, keyval, &value, &flag));
  CHECK(flag && value == &values[0]);
  OK(MPI_Win_delete_attr(win, keyval));
  CHECK_SEEN(seen, win, keyval, &values[0]);
  OK(MPI_Win_set_attr(win, keyval, &values[1]));
  OK(MPI_Win_free_keyval(&keyval));
  CHECK_EQ(keyval, MPI_KEYVAL_INVALID);
  OK(MPI_Win_free(&win));
  CHECK(seen.deletions == 2 && seen.value == &values[1]);
}

/* The vendors number their keys upwards from near 0, so some of these land on 501 to 605. */
static void keyvals_are_distinct(void) {
  enum { KEYVALS = 700 };
  int keyvals[KEYVALS];
  MPI_Comm original, copy;
  OK(MPI_Comm_dup(MPI_COMM_SELF, &original));
  for (int i = 0; i < KEYVALS; i++) {
    OK(MPI_Comm_create_keyval(i % 2 ? MPI_COMM_DUP_FN : MPI_COMM_NULL_COPY_FN,
                              MPI_COMM_NULL_DELETE_FN, &keyvals[i], NULL));
    CHECK(keyvals[i] != MPI_KEYVAL_INVALID);
    CHECK(keyvals[i] < MPI_TAG_UB || keyvals[i] > MPI_UNIVERSE_SIZE);
    CHECK(keyvals[i] < MPI_WIN_BASE || keyvals[i] > MPI_WIN_MODEL);
    OK(MPI_Comm_set_attr(original, keyvals[i], &keyvals[i]));
  }
  OK(MPI_Comm_dup(original, &copy));
  for (int i = 0; i < KEYVALS; i++) {
    CHECK(comm_attribute(copy, keyvals[i]) == (i % 2 ? &keyvals[i] : NULL));
    OK(MPI_Comm_free_keyval(&keyvals[i]));
  }
  OK(MPI_Comm_free(&copy));
  OK(MPI_Comm_free(&original));
}

/* This class has another value in each vendor. */
static void failing_callbacks(void) {
  struct seen seen = {.result = MPI_ERR_QUOTA};
  int keyval;
  MPI_Datatype type, copy;
  OK(MPI_Type_contiguous(2, MPI_INT, &type));
  OK(MPI_Type_create_keyval(copy_type, delete_type, &keyval, &seen));
  OK(MPI_Type_set_attr(type, keyval, values));
  bool replaced =
      vendor_defect(vendor_is("Open MPI"), "an attribute callback's error code is replaced");
  FAILS(MPI_Type_dup(type, &copy),
        replaced && vendor_is("Open MPI v4") ? MPI_ERR_INTERN : MPI_ERR_QUOTA);
  FAILS(MPI_Type_delete_attr(type, keyval), replaced ? MPI_ERR_OTHER : MPI_ERR_QUOTA);
  seen.result = MPI_SUCCESS;
  OK(MPI_Type_free(&type));
  OK(MPI_Type_free_keyval(&keyval));
}

/* In the standard ABI these are the numbers 0 and 1, and MPICH's header has null for two of them.
 */
static void calling_predefined_callbacks(void) {
#if !defined MPI_ABI_VERSION && !defined MPICH_VERSION
#define CALL_THEM(OWNER, object)                                                                   \
  OK(MPI_##OWNER##DUP_FN(object, 0, NULL, values, &copy, &flag));                                  \
  CHECK(flag &&copy == values);                                                                    \
  OK(MPI_##OWNER##NULL_COPY_FN(object, 0, NULL, NULL, &copy, &flag));                              \
  CHECK(!flag);                                                                                    \
  OK(MPI_##OWNER##NULL_DELETE_FN(object, 0, values, NULL));                                        \
  copy = NULL
  void *copy = NULL;
  int flag = 0;
  CALL_THEM(, MPI_COMM_SELF);
  CALL_THEM(COMM_, MPI_COMM_SELF);
  CALL_THEM(TYPE_, MPI_INT);
  CALL_THEM(WIN_, MPI_WIN_NULL);
#endif
}

int main(void) {
  struct seen at_finalize = {0};
  int keyval;
  start();
  predefined();
  on_communicators();
  on_datatypes();
  on_windows();
  keyvals_are_distinct();
  failing_callbacks();
  calling_predefined_callbacks();

  OK(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, delete_comm, &keyval, &at_finalize));
  OK(MPI_Comm_set_attr(MPI_COMM_SELF, keyval, values));
  check_mode();
  OK(MPI_Finalize());
  CHECK_SEEN(at_finalize, MPI_COMM_SELF, keyval, values);
  return verdict();
}
