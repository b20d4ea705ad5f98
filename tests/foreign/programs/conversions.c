/* What a second conversion could spoil. Each check holds natively on the MPI that built it. */
#include "../../mpi/check.h"

#include <setjmp.h>
#include <stdint.h>

static jmp_buf escape;
static int handled;

static void jump_out(MPI_Comm *comm, int *code, ...) {
  (void)comm;
  handled = *code;
  longjmp(escape, 1);
}

static void note_error(MPI_Comm *comm, int *code, ...) {
  CHECK(*comm == MPI_COMM_WORLD);
  handled = *code;
}

static void set_handler(MPI_Comm_errhandler_function *function) {
  MPI_Errhandler handler;
  OK(MPI_Comm_create_errhandler(function, &handler));
  OK(MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler));
  OK(MPI_Comm_set_errhandler(MPI_COMM_SELF, handler)); /* for MPICH 5's MPI_Waitall */
  OK(MPI_Errhandler_free(&handler));
}

/* Past 256 requests the copies are on the heap. */
static void outputs_are_written_before_a_handler_jumps(int count) {
  static MPI_Request requests[300];
  static MPI_Status statuses[300];
  static int received[300];
  const int sent[2] = {1, 2};
  for (int i = 0; i < count; i++)
    OK(MPI_Send(sent, i == count - 1 ? 2 : 1, MPI_INT, peer, i, MPI_COMM_WORLD));
  for (int i = 0; i < count; i++)
    OK(MPI_Irecv(&received[i], 1, MPI_INT, peer, i, MPI_COMM_WORLD, &requests[i]));
  OK(MPI_Barrier(MPI_COMM_WORLD));
  set_handler(jump_out);
  handled = MPI_SUCCESS;
  if (!setjmp(escape)) MPI_Waitall(count, requests, statuses);
  join_test();
  CHECK(handled != MPI_SUCCESS);
  for (int i = 0; i < count - 1; i++)
    CHECK(requests[i] == MPI_REQUEST_NULL && statuses[i].MPI_TAG == i);
  FAILS(statuses[count - 1].MPI_ERROR, MPI_ERR_TRUNCATE);
}

static void a_handler_runs_within_its_call(void) {
  int class = 0, code = 0, *last = NULL, found = 0;
  OK(MPI_Add_error_class(&class));
  OK(MPI_Add_error_code(class, &code));
  CHECK(class > MPI_ERR_LASTCODE);
  OK(MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_LASTUSEDCODE, &last, &found));
  CHECK(found && *last >= class);
  set_handler(note_error);
  const int codes[] = {MPI_ERR_OTHER, MPI_ERR_PENDING, MPI_ERR_IN_STATUS, MPI_ERR_WIN, class, code};
  for (int i = 0; i < LENGTH(codes); i++) {
    MPI_Comm_call_errhandler(MPI_COMM_WORLD, codes[i]);
    CHECK_EQ(handled, codes[i]);
  }
  join_test();
}

static void codes_have_class_and_text(void) {
  char text[MPI_MAX_ERROR_STRING];
  int length = 0;
  const int code = MPI_Send(&length, 1, MPI_INT, 77, 0, MPI_COMM_WORLD);
  FAILS(code, MPI_ERR_RANK);
#ifdef OPEN_MPI
  CHECK_EQ(code, MPI_ERR_RANK);
#endif
  OK(MPI_Error_string(code, text, &length));
  CHECK(strcasestr(text, "rank") && length == (int)strlen(text));
}

static void ignored_handles_are_not_read(void) {
  const uintptr_t junk[] = {0, 8, 0x10000000, 0x7ff000000000, UINTPTR_MAX};
  for (int i = 0; i < LENGTH(junk); i++) {
    int all[2] = {0, 0};
    all[rank] = rank + 1;
    OK(MPI_Allgather(MPI_IN_PLACE, 0, (MPI_Datatype)junk[i], all, 1, MPI_INT, MPI_COMM_WORLD));
    CHECK_INTS(all, 1, 2);
  }
}

static void an_unwritten_status_stays(void) {
  MPI_Status status = {.MPI_SOURCE = 5, .MPI_TAG = 6, .MPI_ERROR = 7};
  int flag = 1, count = 0;
  OK(MPI_Status_set_elements(&status, MPI_BYTE, 8));
  OK(MPI_Iprobe(peer, 999, MPI_COMM_WORLD, &flag, &status));
  OK(MPI_Get_count(&status, MPI_BYTE, &count));
  CHECK_INTS(((int[]){flag, status.MPI_SOURCE, status.MPI_TAG, status.MPI_ERROR, count}), 0, 5, 6,
             7, 8);
}

static void hidden_fields_make_the_round_trip(void) {
  uint64_t seed = 14;
  for (int i = 0; i < 2000; i++) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    const MPI_Count bytes = (MPI_Count)(seed >> (2 + i % 62));
    MPI_Status status = {0}, back;
    MPI_Fint in_fortran[8];
    MPI_Count got = -1;
    int cancelled = -1;
    OK(MPI_Status_set_elements_x(&status, MPI_BYTE, bytes));
    OK(MPI_Status_set_cancelled(&status, i % 3));
    OK(MPI_Status_c2f(&status, in_fortran));
    OK(MPI_Status_f2c(in_fortran, &back));
    OK(MPI_Get_elements_x(&back, MPI_BYTE, &got));
    OK(MPI_Test_cancelled(&back, &cancelled));
    CHECK_EQ(got, bytes);
    if (i % 3 < 2) CHECK_EQ(cancelled, i % 3);
  }
}

static void made_handles_have_integers(void) {
  enum { COUNT = 20000 };
  static MPI_Datatype types[COUNT];
  for (int i = 0; i < COUNT; i++) OK(MPI_Type_contiguous(i + 1, MPI_CHAR, &types[i]));
  for (int i = 0; i < COUNT; i++) {
    MPI_Datatype same = MPI_Type_f2c(MPI_Type_c2f(types[i]));
    int size = 0;
    OK(MPI_Type_size(same, &size));
    CHECK(same == types[i] && size == i + 1);
    OK(MPI_Type_free(&same));
    CHECK(same == MPI_DATATYPE_NULL);
  }
  CHECK(MPI_File_f2c(MPI_File_c2f(MPI_FILE_NULL)) == MPI_FILE_NULL);
  CHECK_EQ(MPI_File_c2f(MPI_FILE_NULL), 0);
#ifdef OPEN_MPI
  CHECK_INTS(((int[]){MPI_Comm_c2f(MPI_COMM_WORLD), MPI_Comm_c2f(MPI_COMM_NULL),
                      MPI_Type_c2f(MPI_INTEGER)}),
             0, 2, 7);
#endif
}

int main(void) {
  start();
  outputs_are_written_before_a_handler_jumps(2);
  outputs_are_written_before_a_handler_jumps(300);
  a_handler_runs_within_its_call();
  codes_have_class_and_text();
  ignored_handles_are_not_read();
  an_unwritten_status_stays();
  hidden_fields_make_the_round_trip();
  made_handles_have_integers();
  return finish();
}
