/* The smaller functions and rules of MPI 4.0 to 5.0, which hold on every vendor. */
#include "observing.h"

static void value_and_index(void) {
  MPI_Datatype pair;
  OK(MPI_Type_get_value_index(MPI_DOUBLE, MPI_INT, &pair));
  CHECK(pair == MPI_DOUBLE_INT);
  OK(MPI_Type_get_value_index(MPI_INT, MPI_INT, &pair));
  CHECK(pair == MPI_2INT);
  OK(MPI_Type_get_value_index(MPI_INT, MPI_FLOAT, &pair));
  CHECK(pair == MPI_DATATYPE_NULL);
  if (!vendor_defect(is_recent_mpich(), "MPI_Type_get_value_index takes the null datatype"))
    FAILS(MPI_Type_get_value_index(MPI_DATATYPE_NULL, MPI_INT, &pair), MPI_ERR_TYPE);
}

static void names_of_null_handles(void) {
  char name[MPI_MAX_OBJECT_NAME];
  int length;
  OK(MPI_Comm_get_name(MPI_COMM_NULL, name, &length));
  CHECK_STR(name, "MPI_COMM_NULL");
  OK(MPI_Type_get_name(MPI_DATATYPE_NULL, name, &length));
  CHECK_STR(name, "MPI_DATATYPE_NULL");
  OK(MPI_Win_get_name(MPI_WIN_NULL, name, &length));
  CHECK_STR(name, "MPI_WIN_NULL");
  CHECK_EQ(length, strlen(name));
}

static const char *value_of(MPI_Info info, const char *key) {
  static char value[MPI_MAX_INFO_VAL];
  int found = 0;
  OK(MPI_Info_get_string(info, key, &(int){sizeof value}, value, &found));
  return found ? value : "(not set)";
}

static const char *is_usable(MPI_Datatype type) {
  int size = 0;
  return MPI_Type_size(type, &size) == MPI_SUCCESS && size > 0 ? "true" : "false";
}

static void abi_info(void) {
  MPI_Info info;
  OK(MPI_Abi_get_info(&info));
  CHECK_STR(value_of(info, "mpi_aint_size"), "8");
  CHECK_STR(value_of(info, "mpi_count_size"), "8");
  CHECK_STR(value_of(info, "mpi_offset_size"), "8");
  OK(MPI_Info_free(&info));

  /* Asking about the types that the vendor lacks must raise no error. */
  take_raised();
  OK(MPI_Abi_get_fortran_info(&info));
  CHECK_EQ(take_raised().calls, 0);
  CHECK_STR(value_of(info, "mpi_integer_size"), "4");
  CHECK_STR(value_of(info, "mpi_real8_supported"), "true");
  CHECK_STR(value_of(info, "mpi_real2_supported"), is_usable(MPI_REAL2));
  CHECK_STR(value_of(info, "mpi_integer16_supported"), is_usable(MPI_INTEGER16));
  OK(MPI_Info_set(info, "mpi_integer_size", "8"));
  FAILS(MPI_Abi_set_fortran_info(info), MPI_ERR_ABI);
  OK(MPI_Info_set(info, "mpi_integer_size", "4"));
  OK(MPI_Abi_set_fortran_info(info));
  FAILS(MPI_Abi_set_fortran_info(info), MPI_ERR_ABI);
  OK(MPI_Info_free(&info));
}

static void abi_booleans(void) {
  int yes = 0, no = 1, is_set = 0, either;
  OK(MPI_Abi_get_fortran_booleans(sizeof yes, &yes, &no, &is_set));
  CHECK(is_set && yes != 0 && no == 0);
  either = no;
  OK(MPI_Reduce_local(&yes, &either, 1, MPI_LOGICAL, MPI_LOR));
  CHECK_EQ(either, yes);
  FAILS(MPI_Abi_get_fortran_booleans(3, &yes, &no, &is_set), MPI_ERR_ARG);
  FAILS(MPI_Abi_set_fortran_booleans(sizeof yes, &no, &yes), MPI_ERR_ABI);
  OK(MPI_Abi_set_fortran_booleans(sizeof yes, &yes, &no));
}

static void hardware_resources(void) {
  MPI_Info info = MPI_INFO_NULL;
  OK(MPI_Get_hw_resource_info(&info));
  OK(MPI_Info_free(&info));
}

static void removing_errors(void) {
  char text[MPI_MAX_ERROR_STRING];
  int class, code, length;
  OK(MPI_Add_error_class(&class));
  OK(MPI_Add_error_code(class, &code));
  OK(MPI_Add_error_string(code, "out of cheese"));
  CHECK(class_of(class) == class && class_of(code) == class);
  bool checked =
      errors_return() && !vendor_defect(is_recent_mpich(), "erroneous removals of errors succeed");
  if (checked) {
    CHECK(MPI_Remove_error_class(class) != MPI_SUCCESS);
    CHECK(MPI_Remove_error_code(code) != MPI_SUCCESS);
  }
  OK(MPI_Remove_error_string(code));
  OK(MPI_Error_string(code, text, &length));
  CHECK_STR(text, "");
  OK(MPI_Remove_error_code(code));
  OK(MPI_Remove_error_class(class));
  if (!checked) return;
  CHECK(MPI_Remove_error_code(code) != MPI_SUCCESS);
  CHECK(MPI_Remove_error_class(class) != MPI_SUCCESS);
  CHECK(MPI_Remove_error_class(MPI_ERR_RANK) != MPI_SUCCESS);
}

#define CHECK_ABORT_HANDLER(Kind, object)                                                          \
  do {                                                                                             \
    MPI_Errhandler got;                                                                            \
    OK(MPI_##Kind##_get_errhandler(object, &got));                                                 \
    CHECK(got == MPI_ERRORS_ABORT);                                                                \
    OK(MPI_Errhandler_free(&got));                                                                 \
    CHECK(got == MPI_ERRHANDLER_NULL);                                                             \
  } while (0)

/* tests/provided/errors-abort.sh shows that it aborts. */
static void errors_abort_is_kept(void) {
  MPI_Comm comm, child;
  MPI_Win win;
  MPI_File file;
  void *base;
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &comm));
  OK(MPI_Comm_set_errhandler(comm, MPI_ERRORS_ABORT));
  OK(MPI_Comm_dup(comm, &child));
  OK(MPI_Comm_free(&comm));
  CHECK_ABORT_HANDLER(Comm, child);
  OK(MPI_Win_allocate(8, 1, MPI_INFO_NULL, child, &base, &win));
  OK(MPI_Win_set_errhandler(win, MPI_ERRORS_ABORT));
  CHECK_ABORT_HANDLER(Win, win);
  OK(MPI_Win_free(&win));
  OK(MPI_File_open(child, "file", MPI_MODE_CREATE | MPI_MODE_WRONLY | MPI_MODE_DELETE_ON_CLOSE,
                   MPI_INFO_NULL, &file));
  OK(MPI_File_set_errhandler(file, MPI_ERRORS_ABORT));
  CHECK_ABORT_HANDLER(File, file);
  OK(MPI_File_close(&file));
  OK(MPI_Comm_free(&child));
}

static void send_buffers(void) {
  static char space[sizeof(int) + MPI_BSEND_OVERHEAD];
  void *detached;
  int size, got;
  if (OK(MPI_Buffer_attach(space, sizeof space))) {
    for (int round = 0; round < 3; round++) {
      OK(MPI_Bsend(&round, 1, MPI_INT, peer, 0, MPI_COMM_WORLD));
      OK(MPI_Recv(&got, 1, MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
      CHECK_EQ(got, round);
      OK(MPI_Buffer_flush());
    }
    OK(MPI_Buffer_detach(&detached, &size));
    CHECK(detached == space && size == sizeof space);
  }
}

static void root_of_an_intercommunicator_sends_nothing(void) {
  MPI_Comm inter;
  MPI_Request request;
  int mine = 42, got[3] = {0}, root = rank == 0 ? MPI_ROOT : 0;
  const int *in = rank == 0 ? NULL : &mine;
  OK(MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, peer, 0, &inter));
  OK(MPI_Reduce(in, &got[0], 1, MPI_INT, MPI_SUM, root, inter));
  OK(MPI_Reduce_c(in, &got[1], 1, MPI_INT, MPI_SUM, root, inter));
  OK(MPI_Ireduce_c(in, &got[2], 1, MPI_INT, MPI_SUM, root, inter, &request));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  if (rank == 0) CHECK_INTS(got, 42, 42, 42);
  OK(MPI_Comm_free(&inter));
}

static void tool_events_can_be_counted(void) {
  int level, events = -1, sources = -1, index;
  bool early =
      vendor_defect(vendor_is("MPICH Version: 5."), "MPI_T works before it is initialized");
  if (errors_return() || !vendor_defect(is_mpich_3(), "MPI_T raises its errors"))
    CHECK_EQ(MPI_T_event_get_num(&events), early ? MPI_SUCCESS : MPI_T_ERR_NOT_INITIALIZED);
  CHECK_EQ(MPI_T_init_thread(MPI_THREAD_SINGLE, &level), MPI_SUCCESS);
  CHECK_EQ(MPI_T_event_get_num(&events), MPI_SUCCESS);
  CHECK_EQ(MPI_T_source_get_num(&sources), MPI_SUCCESS);
  CHECK(vendor_has("MPI_T_event_get_num") ? events >= 0 : events == 0 && sources == 0);
  CHECK_EQ(MPI_T_event_get_index("no such event", &index), MPI_T_ERR_INVALID_NAME);
  CHECK_EQ(MPI_T_category_get_num_events(1 << 20, &events), MPI_T_ERR_INVALID_INDEX);
  CHECK_EQ(MPI_T_finalize(), MPI_SUCCESS);
}

int main(void) {
  start();
  record_errors();
  value_and_index();
  names_of_null_handles();
  if (errors_return()) abi_info(); /* it asks for datatypes that the vendor lacks */
  abi_booleans();
  hardware_resources();
  removing_errors();
  errors_abort_is_kept();
  send_buffers();
  root_of_an_intercommunicator_sends_nothing();
  tool_events_can_be_counted();
  return finish();
}
