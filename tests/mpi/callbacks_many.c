/* Operators, error handlers and keyvals alive by the ten or hundred thousand. */
#include "distinct_functions.h"

enum { MANY = 100000, KEYVALS = 30000 }; /* Open MPI has 65,536 keyvals in all */

static void operators(void) {
  static MPI_Op ops[MANY];
  for (int i = 0; i < MANY; i++)
    if (!OK(MPI_Op_create(distinct[i % LENGTH(distinct)].reduction, 1, &ops[i]))) return;
  for (int i = 0; i < MANY; i++)
    if (!check_operator(ops[i], i % LENGTH(distinct)) || !OK(MPI_Op_free(&ops[i]))) return;
}

static void handlers(MPI_Comm comm) {
  static MPI_Errhandler all[MANY];
  for (int i = 0; i < MANY; i++)
    if (!OK(MPI_Comm_create_errhandler(distinct[i % LENGTH(distinct)].handler, &all[i]))) return;
  for (int i = 0; i < MANY; i++)
    if (!check_handler(all[i], comm, i % LENGTH(distinct)) || !OK(MPI_Errhandler_free(&all[i])))
      return;
}

static int clear_own_keyval(MPI_Comm comm, int keyval, void *value, void *state) {
  (void)comm, (void)value;
  if (*(int *)state == keyval) *(int *)state = MPI_KEYVAL_INVALID;
  return MPI_SUCCESS;
}

static void keyvals(MPI_Comm comm) {
  static int all[KEYVALS];
  for (int i = 0; i < KEYVALS; i++)
    if (!OK(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, clear_own_keyval, &all[i], &all[i])))
      return;
  /* Last first: in the other order, Open MPI takes quadratic time. */
  for (int i = KEYVALS - 1; i >= 0; i--) {
    int keyval = all[i];
    if (!OK(MPI_Comm_set_attr(comm, keyval, NULL)) || !OK(MPI_Comm_delete_attr(comm, keyval)) ||
        !CHECK_EQ(all[i], MPI_KEYVAL_INVALID) || !OK(MPI_Comm_free_keyval(&keyval)))
      return;
  }
}

int main(void) {
  MPI_Comm comm;
  start();
  OK(MPI_Comm_dup(MPI_COMM_SELF, &comm));
  operators();
  keyvals(comm);
  handlers(comm);
  OK(MPI_Comm_free(&comm));
  return finish();
}
