/* MPI_Type_get_envelope_c and MPI_Type_get_contents_c, from an attribute of the datatype. */
#include "large_contents.h"
#include "../datatypes/type_building.h"

#include <stdatomic.h>
#include <stdlib.h>

struct contents {
  int combiner;
  MPI_Count int_count, large_count, type_count;
  /* MPI cannot add a reference to a datatype, so a struct of the old types holds them. It is
   * MPI_DATATYPE_NULL where the vendor's own contents list them. */
  MPI_Datatype holder;
  MPI_Count values[]; /* the ints, then the large counts */
};

static struct functions below;

static atomic_int keyval = MPI_KEYVAL_INVALID;
static atomic_int open_sessions;

static int delete_contents(MPI_Datatype type, int key, void *attribute, void *state) {
  (void)type, (void)key, (void)state;
  struct contents *contents = attribute;
  discard_type(contents->holder);
  free(contents);
  return MPI_SUCCESS;
}

static int copy_nothing(MPI_Datatype type, int key, void *state, void *in, void *out, int *flag) {
  (void)type, (void)key, (void)state, (void)in, (void)out;
  *flag = 0;
  return MPI_SUCCESS;
}

static int create_keyval(void) {
  int created, none = MPI_KEYVAL_INVALID;
  int code = mpi.Type_create_keyval(copy_nothing, delete_contents, &created, NULL);
  if (code == MPI_SUCCESS && !atomic_compare_exchange_strong(&keyval, &none, created))
    mpi.Type_free_keyval(&created);
  return code;
}

/* A vendor that shuts down between sessions forgets its keyvals. */
static int session_init(MPI_Info info, MPI_Errhandler errhandler, MPI_Session *session) {
  if (open_sessions++ == 0 && !mpi_is_running()) keyval = MPI_KEYVAL_INVALID;
  int code = below.Session_init(info, errhandler, session);
  if (code != MPI_SUCCESS) open_sessions--;
  return code;
}

static int session_finalize(MPI_Session *session) {
  int code = below.Session_finalize(session);
  if (code == MPI_SUCCESS && --open_sessions == 0 && !mpi_is_running()) keyval = MPI_KEYVAL_INVALID;
  return code;
}

static MPI_Datatype hold_types(struct call *call, int count, const MPI_Datatype types[]) {
  int *lengths = call_allocate(call, count, sizeof *lengths);
  MPI_Aint *displacements = call_allocate(call, count, sizeof *displacements);
  for (int i = 0; i < count && !call->error; i++) lengths[i] = 0, displacements[i] = 0;
  MPI_Datatype holder = MPI_DATATYPE_NULL;
  ATTEMPT(call, mpi.Type_create_struct(count, lengths, displacements, types, &holder));
  return holder;
}

void remember_arguments(struct call *call, MPI_Datatype type,
                        const struct constructor_arguments *arguments) {
  if (keyval == MPI_KEYVAL_INVALID) ATTEMPT(call, create_keyval());
  if (call->error) return;

  struct contents head = {arguments->combiner, 0, 0, arguments->type_count, MPI_DATATYPE_NULL};
  for (int run = 0; run < MAX_INT_RUNS; run++) head.int_count += arguments->ints[run].length;
  for (int run = 0; run < MAX_COUNT_RUNS; run++) head.large_count += arguments->counts[run].length;
  struct contents *contents =
      malloc(sizeof head + (size_t)(head.int_count + head.large_count) * sizeof(MPI_Count));
  if (!contents) {
    call->error = raise_no_memory(call->site);
    return;
  }
  *contents = head;
  MPI_Count *next = contents->values;
  for (int run = 0; run < MAX_INT_RUNS; run++)
    for (MPI_Count i = 0; i < arguments->ints[run].length; i++)
      *next++ = arguments->ints[run].values[i];
  for (int run = 0; run < MAX_COUNT_RUNS; run++)
    for (MPI_Count i = 0; i < arguments->counts[run].length; i++)
      *next++ = arguments->counts[run].values[i];

  if (!arguments->narrowed)
    contents->holder = hold_types(call, (int)arguments->type_count, arguments->types);
  ATTEMPT(call, mpi.Type_set_attr(type, keyval, contents));
  if (call->error) delete_contents(type, keyval, contents, NULL);
}

/* Null unless a large-count constructor made the datatype. */
static const struct contents *find_contents(MPI_Datatype type) {
  void *attribute = NULL;
  int found = 0;
  if (keyval != MPI_KEYVAL_INVALID) mpi.Type_get_attr(type, keyval, &attribute, &found);
  return found ? attribute : NULL;
}

static int get_envelope(MPI_Datatype type, MPI_Count *int_count, MPI_Count *address_count,
                        MPI_Count *large_count, MPI_Count *type_count, int *combiner) {
  if (!int_count || !address_count || !large_count || !type_count)
    return raise_null_argument(ON_NOTHING("MPI_Type_get_envelope_c"));
  int ints, addresses, types;
  int code = mpi.Type_get_envelope(type, &ints, &addresses, &types, combiner);
  if (code != MPI_SUCCESS) return code;
  const struct contents *contents = *combiner == MPI_COMBINER_NAMED ? NULL : find_contents(type);
  *int_count = contents ? contents->int_count : ints;
  *address_count = contents ? 0 : addresses;
  *large_count = contents ? contents->large_count : 0;
  *type_count = contents ? contents->type_count : types;
  if (contents) *combiner = contents->combiner;
  return MPI_SUCCESS;
}

static int get_old_types(struct site site, MPI_Datatype type, MPI_Datatype old_types[]) {
  struct call call;
  call_begin(&call, site, NO_REQUEST);
  int ints = 0, addresses = 0, types = 0, combiner;
  ATTEMPT(&call, mpi.Type_get_envelope(type, &ints, &addresses, &types, &combiner));
  int *unused_ints = call_allocate(&call, ints, sizeof(int));
  MPI_Aint *unused_addresses = call_allocate(&call, addresses, sizeof(MPI_Aint));
  ATTEMPT(&call, mpi.Type_get_contents(type, ints, addresses, types, unused_ints, unused_addresses,
                                       old_types));
  return call_end(&call, call.error, NULL);
}

static int get_contents(MPI_Datatype type, MPI_Count max_ints, MPI_Count max_addresses,
                        MPI_Count max_large, MPI_Count max_types, int ints[], MPI_Aint addresses[],
                        MPI_Count large[], MPI_Datatype types[]) {
  struct site site = ON_NOTHING("MPI_Type_get_contents_c");
  MPI_Count int_count = 0, address_count = 0, large_count = 0, type_count = 0;
  int combiner = MPI_COMBINER_NAMED;
  int code = get_envelope(type, &int_count, &address_count, &large_count, &type_count, &combiner);
  if (code != MPI_SUCCESS) return code;
  if (combiner == MPI_COMBINER_NAMED)
    return raise_error(site, ABI_ERR_TYPE, "a predefined datatype has no contents");
  if (max_ints < int_count || max_addresses < address_count || max_large < large_count ||
      max_types < type_count)
    return raise_error(site, ABI_ERR_ARG, "an array is shorter than MPI_Type_get_envelope_c says");

  const struct contents *contents = find_contents(type);
  if (!contents)
    return mpi.Type_get_contents(type, (int)int_count, (int)address_count, (int)type_count, ints,
                                 addresses, types);
  if ((int_count > 0 && !ints) || !large) return raise_null_argument(site);
  for (MPI_Count i = 0; i < int_count; i++) ints[i] = (int)contents->values[i];
  for (MPI_Count i = 0; i < large_count; i++) large[i] = contents->values[int_count + i];
  return get_old_types(site, contents->holder == MPI_DATATYPE_NULL ? type : contents->holder,
                       types);
}

void provide_large_contents(void) {
  REPLACE(Type_get_envelope_c, get_envelope);
  REPLACE(Type_get_contents_c, get_contents);
  AMEND(Session_init, session_init);
  AMEND(Session_finalize, session_finalize);
}
