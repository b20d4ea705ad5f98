/* MPI_Finalize deletes the attributes of MPI_COMM_SELF in the reverse of their order, so the
 * callback of one that is set in MPI_Init runs last, with MPI still whole. */
#include "final_steps.h"

static struct functions below;
static void (*steps[8])(void);
static int step_count;

void add_final_step(void (*step)(void)) { steps[step_count++] = step; }

void take_final_steps(void) {
  for (int i = step_count - 1; i >= 0; i--) steps[i]();
}

static int copy_nothing(MPI_Comm comm, int key, void *state, void *in, void *out, int *flag) {
  (void)comm, (void)key, (void)state, (void)in, (void)out;
  *flag = 0;
  return MPI_SUCCESS;
}

static int on_deletion(MPI_Comm comm, int key, void *value, void *state) {
  (void)comm, (void)key, (void)value, (void)state;
  take_final_steps();
  return MPI_SUCCESS;
}

static int initialized(int code) {
  int keyval = MPI_KEYVAL_INVALID;
  if (code != MPI_SUCCESS || !vendor.Comm_create_keyval) return code;
  code = vendor.Comm_create_keyval(copy_nothing, on_deletion, &keyval, NULL);
  if (code == MPI_SUCCESS) code = vendor.Comm_set_attr(MPI_COMM_SELF, keyval, NULL);
  return code == MPI_SUCCESS ? vendor.Comm_free_keyval(&keyval) : code;
}

static int init(int *argc, char ***argv) { return initialized(below.Init(argc, argv)); }

static int init_thread(int *argc, char ***argv, int required, int *provided) {
  return initialized(below.Init_thread(argc, argv, required, provided));
}

void take_final_steps_after_callbacks(void) {
  AMEND(Init, init);
  AMEND(Init_thread, init_thread);
}
