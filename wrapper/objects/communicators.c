/* The records are kept with the vendor's own functions, so no other layer takes them for the
 * program's attributes. */
#include "communicators.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

static _Atomic int keyval = MPI_KEYVAL_INVALID;

uint64_t mix_names(uint64_t name, uint64_t number) {
  uint64_t mixed = name + (number + 1) * UINT64_C(0x9e3779b97f4a7c15);
  for (int round = 0; round < 3; round++)
    mixed = (mixed ^ mixed >> 31) * UINT64_C(0xd6e8feb86659fd93);
  return mixed ? mixed : 1;
}

static struct comm_record *new_comm_record(MPI_Comm comm, uint64_t name) {
  struct comm_record *record = malloc(sizeof *record);
  if (record) *record = (struct comm_record){.comm = comm, .name = name, .holders = 1};
  return record;
}

static void let_go(struct comm_record *record) {
  if (!record || --record->holders > 0) return;
  free(record->transfer_counts);
  tdestroy(record->opened_channels, free);
  free(record);
}

/* All members make communicators from this one in the same order, so they need no message. */
static uint64_t name_of_heir(struct comm_record *parent) {
  return parent && parent->name ? mix_names(parent->name, parent->heirs++) : 0;
}

static int copy_record(MPI_Comm comm, int key, void *state, void *parent, void *copy, int *flag) {
  (void)comm, (void)key, (void)state;
  struct comm_record *heir = new_comm_record(MPI_COMM_NULL, name_of_heir(parent));
  *(void **)copy = heir;
  *flag = heir != NULL;
  return heir ? MPI_SUCCESS : MPI_ERR_NO_MEM;
}

static int delete_record(MPI_Comm comm, int key, void *record, void *state) {
  (void)comm, (void)key, (void)state;
  ((struct comm_record *)record)->comm = MPI_COMM_NULL;
  let_go(record);
  return MPI_SUCCESS;
}

static void create_keyval(void) {
  int created = MPI_KEYVAL_INVALID;
  vendor.Comm_create_keyval(copy_record, delete_record, &created, NULL);
  keyval = created;
}

static struct comm_record *find_comm_record(MPI_Comm comm) {
  struct comm_record *record = NULL;
  int found = 0;
  if (keyval != MPI_KEYVAL_INVALID && comm != MPI_COMM_NULL)
    vendor.Comm_get_attr(comm, keyval, &record, &found);
  return found ? record : NULL;
}

int add_comm_record(const char *function, MPI_Comm comm, uint64_t name) {
  static pthread_once_t created = PTHREAD_ONCE_INIT;
  pthread_once(&created, create_keyval);
  struct comm_record *record = new_comm_record(comm, name);
  if (!record) return raise_no_memory(ON_COMM(function, comm));
  const int code = vendor.Comm_set_attr(comm, keyval, record);
  if (code != MPI_SUCCESS) free(record);
  return code;
}

uint64_t next_heir(MPI_Comm comm) { return name_of_heir(find_comm_record(comm)); }

uint64_t name_of_comm(MPI_Comm comm) {
  const struct comm_record *record = find_comm_record(comm);
  return record ? record->name : 0;
}

static void drop_hold(void *bytes) { let_go(*(struct comm_record **)bytes); }

static void drop_reference(void *bytes) {
  if (*(MPI_Request *)bytes != MPI_REQUEST_NULL) vendor.Request_free(bytes);
}

/* MPI cannot add a reference to a communicator, but a request that is never started holds one. */
void keep_comm(struct call *call, MPI_Comm comm) {
  static const struct block_hooks hooks = {.discard = drop_reference};
  if (comm == MPI_COMM_WORLD || comm == MPI_COMM_SELF || comm == MPI_COMM_NULL) return;
  MPI_Request *holder = call_add_block(call, sizeof(MPI_Request), &hooks);
  if (holder) *holder = MPI_REQUEST_NULL;
  ATTEMPT(call, vendor.Recv_init(NULL, 0, MPI_BYTE, MPI_ANY_SOURCE, 0, comm, holder));
}

struct comm_record *hold_comm(struct call *call, MPI_Comm comm) {
  static const struct block_hooks hooks = {.discard = drop_hold};
  count_group(call, comm); /* the vendor refuses an invalid one */
  if (!call->error && !find_comm_record(comm))
    call->error = add_comm_record(call->site.function, comm, 0);
  struct comm_record **held = call_add_block(call, sizeof *held, &hooks);
  if (!held) return NULL;
  *held = find_comm_record(comm);
  (*held)->holders++;
  (*held)->comm = comm; /* a copy is made before its communicator has a handle */
  return *held;
}

int raise_on_comm(const struct comm_record *record, int code) {
  const MPI_Comm comm = record->comm;
  if (code != MPI_SUCCESS)
    mpi.Comm_call_errhandler(comm == MPI_COMM_NULL ? MPI_COMM_SELF : comm, code);
  return code;
}
