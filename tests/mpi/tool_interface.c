/* MPI_T: every variable that the vendor lists is described in the header's constants. */
#include "observing.h"

/* These calls return bare codes, and work when MPI_Error_class does not. */
#define DONE(call) CHECK_EQ(call, MPI_SUCCESS)

static void check_description(int verbosity, MPI_Datatype type, int binding) {
  const int levels[] = {
      MPI_T_VERBOSITY_USER_BASIC,   MPI_T_VERBOSITY_USER_DETAIL,   MPI_T_VERBOSITY_USER_ALL,
      MPI_T_VERBOSITY_TUNER_BASIC,  MPI_T_VERBOSITY_TUNER_DETAIL,  MPI_T_VERBOSITY_TUNER_ALL,
      MPI_T_VERBOSITY_MPIDEV_BASIC, MPI_T_VERBOSITY_MPIDEV_DETAIL, MPI_T_VERBOSITY_MPIDEV_ALL};
  bool known_level = false;
  int size = 0;
  for (int i = 0; i < LENGTH(levels); i++) known_level |= verbosity == levels[i];
  CHECK(known_level);
  CHECK(binding >= MPI_T_BIND_NO_OBJECT && binding <= MPI_T_BIND_MPI_SESSION);
  CHECK(MPI_Type_size(type, &size) == MPI_SUCCESS && size > 0);
}

static void check_enumeration(MPI_T_enum enumeration) {
  char name[256];
  int items = 0, value;
  if (enumeration == MPI_T_ENUM_NULL) return;
  DONE(MPI_T_enum_get_info(enumeration, &items, name, &(int){sizeof name}));
  if (items > 0) DONE(MPI_T_enum_get_item(enumeration, 0, &value, name, &(int){sizeof name}));
}

static void rewrite_integer(int index) {
  MPI_T_cvar_handle handle;
  int count = 0, value = 0;
  DONE(MPI_T_cvar_handle_alloc(index, NULL, &handle, &count));
  if (count == 1) {
    DONE(MPI_T_cvar_read(handle, &value));
    int code = MPI_T_cvar_write(handle, &value);
    CHECK(code == MPI_SUCCESS || code == MPI_T_ERR_CVAR_SET_NEVER ||
          code == MPI_T_ERR_CVAR_SET_NOT_NOW);
  }
  DONE(MPI_T_cvar_handle_free(&handle));
  CHECK(handle == MPI_T_CVAR_HANDLE_NULL);
}

static void control_variables(void) {
  int count = 0, integers = 0, index;
  DONE(MPI_T_cvar_get_num(&count));
  for (int i = 0; i < count; i++) {
    char name[256];
    int verbosity, binding, scope;
    MPI_Datatype type;
    MPI_T_enum enumeration;
    int code = MPI_T_cvar_get_info(i, name, &(int){sizeof name}, &verbosity, &type, &enumeration,
                                   NULL, NULL, &binding, &scope);
    if (code == MPI_T_ERR_INVALID_INDEX || !DONE(code)) continue; /* of an unloaded component */
    check_description(verbosity, type, binding);
    check_enumeration(enumeration);
    CHECK(scope >= MPI_T_SCOPE_CONSTANT && scope <= MPI_T_SCOPE_ALL_EQ);
    DONE(MPI_T_cvar_get_info(i, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
    if (type != MPI_INT || binding != MPI_T_BIND_NO_OBJECT || integers++ >= 5) continue;
    DONE(MPI_T_cvar_get_index(name, &index));
    CHECK_EQ(index, i);
    rewrite_integer(i);
  }
  CHECK(integers > 0);
  CHECK_EQ(MPI_T_cvar_get_index("no such name", &index), MPI_T_ERR_INVALID_NAME);
  bool vague =
      vendor_defect(vendor_is("Open MPI"), "a variable's bad index gives MPI_T_ERR_INVALID");
  int code = MPI_T_cvar_get_info(count, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
  CHECK_EQ(is_mpich_3() ? class_of(code) : code,
           vague ? MPI_T_ERR_INVALID : MPI_T_ERR_INVALID_INDEX);
}

/* The handle behind the pointer is the program's. Open MPI's variable has a value for each rank. */
static void bound_to_communicator(MPI_T_pvar_session session, int index) {
  MPI_Comm world = MPI_COMM_WORLD;
  MPI_T_pvar_handle handle;
  unsigned lengths[2] = {9, 9};
  int count = 0;
  DONE(MPI_T_pvar_handle_alloc(session, index, &world, &handle, &count));
  if (CHECK_EQ(count, 2)) DONE(MPI_T_pvar_read(session, handle, lengths));
  CHECK(lengths[0] == 0 && lengths[1] == 0 && world == MPI_COMM_WORLD);
  DONE(MPI_T_pvar_handle_free(session, &handle));
  CHECK(handle == MPI_T_PVAR_HANDLE_NULL);
}

static void performance_variables(void) {
  MPI_T_pvar_session session;
  int count = 0, index;
  DONE(MPI_T_pvar_session_create(&session));
  DONE(MPI_T_pvar_get_num(&count));
  for (int i = 0; i < count; i++) {
    char name[256];
    int verbosity, class, binding, flag;
    MPI_Datatype type;
    MPI_T_enum enumeration;
    int code = MPI_T_pvar_get_info(i, name, &(int){sizeof name}, &verbosity, &class, &type,
                                   &enumeration, NULL, NULL, &binding, &flag, &flag, &flag);
    if (code == MPI_T_ERR_INVALID || code == MPI_T_ERR_INVALID_INDEX || !DONE(code)) continue;
    check_description(verbosity, type, binding);
    DONE(MPI_T_pvar_get_index(name, class, &index));
    CHECK_EQ(index, i);
    if (strcmp(name, "pml_ob1_posted_recvq_length") != 0) continue;
    CHECK(class == MPI_T_PVAR_CLASS_SIZE && binding == MPI_T_BIND_MPI_COMM && type == MPI_UNSIGNED);
    bound_to_communicator(session, i);
  }
  DONE(MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES));
  DONE(MPI_T_pvar_stop(session, MPI_T_PVAR_ALL_HANDLES));
  DONE(MPI_T_pvar_reset(session, MPI_T_PVAR_ALL_HANDLES));
  DONE(MPI_T_pvar_session_free(&session));
  CHECK(session == MPI_T_PVAR_SESSION_NULL);
}

static void categories(void) {
  char name[256];
  int count = 0, controls, performances, children, index = -1, stamp;
  DONE(MPI_T_category_changed(&stamp));
  DONE(MPI_T_category_get_num(&count));
  CHECK(count > 0);
  DONE(MPI_T_category_get_info(0, name, &(int){sizeof name}, NULL, NULL, &controls, &performances,
                               &children));
  DONE(MPI_T_category_get_index(name, &index));
  CHECK_EQ(index, 0);
  DONE(MPI_T_category_get_cvars(0, 1, &index));
  DONE(MPI_T_category_get_pvars(0, 1, &index));
  DONE(MPI_T_category_get_categories(0, 1, &index));
}

/* A vendor without events has none to list, or says that it does not support them. */
static void events(void) {
  int (*const counters[])(int *) = {MPI_T_event_get_num, MPI_T_source_get_num};
  bool native = vendor_has("MPI_T_event_get_num");
  for (int i = 0; i < LENGTH(counters); i++) {
    int count = -1, code = counters[i](&count);
    if (native)
      CHECK(code == MPI_SUCCESS && count >= 0);
    else
      CHECK(code == MPI_T_ERR_NOT_SUPPORTED || (code == MPI_SUCCESS && count == 0));
  }
  int index, code = MPI_T_event_get_index("no such name", &index);
  CHECK(code == MPI_T_ERR_INVALID_NAME || (!native && code == MPI_T_ERR_NOT_SUPPORTED));
}

int main(void) {
  int provided = -1;
  if (!vendor_defect(is_mpich_3(), "MPI_T raises its errors as other functions do"))
    CHECK_EQ(MPI_T_cvar_get_num(&provided), MPI_T_ERR_NOT_INITIALIZED);
  DONE(MPI_T_init_thread(MPI_THREAD_FUNNELED, &provided));
  CHECK(provided == MPI_THREAD_FUNNELED || provided == MPI_THREAD_MULTIPLE);
  start();
  record_errors();
  control_variables();
  performance_variables();
  categories();
  events();
  if (!is_mpich_3()) CHECK_EQ(raised.calls, 0); /* MPI_T calls no error handler */
  DONE(MPI_T_finalize());
  return finish();
}
