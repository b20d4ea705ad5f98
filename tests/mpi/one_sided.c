/* Windows of every flavour, their attributes, and each kind of access and synchronization. */
#include "check.h"

enum { CELLS = 4, BYTES = CELLS * sizeof(int) };

static void *attribute(MPI_Win win, int keyval) {
  void *value = NULL;
  int flag = 0;
  OK(MPI_Win_get_attr(win, keyval, &value, &flag));
  if (!CHECK(flag)) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  return value;
}

static void check_window(MPI_Win win, const int *cells, int flavor) {
  const int *got_flavor = attribute(win, MPI_WIN_CREATE_FLAVOR),
            *model = attribute(win, MPI_WIN_MODEL);
  MPI_Group group;
  MPI_Info info;
  int size;
  if (errors_return()) OK(MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN));
  CHECK_EQ(*got_flavor, flavor);
  CHECK(*model == MPI_WIN_UNIFIED || *model == MPI_WIN_SEPARATE);
  CHECK(attribute(win, MPI_WIN_BASE) == cells);
  bool negative = vendor_defect(!cells && is_intel_2021_13(), "a dynamic window has the size -1");
  CHECK_EQ(*(MPI_Aint *)attribute(win, MPI_WIN_SIZE), cells ? BYTES : -negative);
  CHECK_EQ(*(int *)attribute(win, MPI_WIN_DISP_UNIT), cells ? sizeof(int) : 1);
  OK(MPI_Win_get_group(win, &group));
  OK(MPI_Group_size(group, &size));
  CHECK_EQ(size, 2);
  OK(MPI_Group_free(&group));
  OK(MPI_Win_get_info(win, &info));
  OK(MPI_Win_set_info(win, info));
  OK(MPI_Info_free(&info));
}

static void fences(MPI_Win win, int *cells) {
  int got = -1;
  memcpy(cells, (int[]){-1, 10 + rank, 20, 30}, BYTES);
  OK(MPI_Win_fence(MPI_MODE_NOPRECEDE, win));
  OK(MPI_Put(&rank, 1, MPI_INT, peer, 0, 1, MPI_INT, win));
  OK(MPI_Put(&rank, 1, MPI_INT, MPI_PROC_NULL, 3, 1, MPI_INT, win));
  OK(MPI_Get(&got, 1, MPI_INT, peer, 1, 1, MPI_INT, win));
  OK(MPI_Accumulate(&peer, 1, MPI_INT, peer, 2, 1, MPI_INT, MPI_SUM, win));
  OK(MPI_Win_fence(MPI_MODE_NOSTORE | MPI_MODE_NOPUT | MPI_MODE_NOSUCCEED, win));
  CHECK_INTS(cells, peer, 10 + rank, 20 + rank, 30);
  CHECK_EQ(got, 10 + peer);
}

static void exposure_epochs(MPI_Win win, const int *cells) {
  MPI_Group world, other;
  OK(MPI_Comm_group(MPI_COMM_WORLD, &world));
  OK(MPI_Group_incl(world, 1, &peer, &other));
  for (int round = 0; round < 2; round++) {
    int value = 40 + round, done = 0;
    OK(MPI_Win_post(other, MPI_MODE_NOSTORE, win));
    OK(MPI_Win_start(other, 0, win));
    OK(MPI_Put(&value, 1, MPI_INT, peer, 3, 1, MPI_INT, win));
    OK(MPI_Win_complete(win));
    if (round == 0) OK(MPI_Win_wait(win));
    while (round == 1 && OK(MPI_Win_test(win, &done)) && !done) {
    }
    CHECK_EQ(cells[3], value);
  }
  OK(MPI_Group_free(&other));
  OK(MPI_Group_free(&world));
}

static void atomics(MPI_Win win) {
  const int five = 5, seven = 7;
  int old[3];
  OK(MPI_Win_lock(MPI_LOCK_EXCLUSIVE, peer, 0, win));
  OK(MPI_Fetch_and_op(&five, &old[0], MPI_INT, peer, 0, MPI_REPLACE, win));
  OK(MPI_Win_flush(peer, win));
  OK(MPI_Compare_and_swap(&seven, &five, &old[1], MPI_INT, peer, 0, win));
  OK(MPI_Win_flush_local(peer, win));
  OK(MPI_Get_accumulate(NULL, 0, MPI_DATATYPE_NULL, &old[2], 1, MPI_INT, peer, 0, 1, MPI_INT,
                        MPI_NO_OP, win));
  OK(MPI_Win_unlock(peer, win));
  CHECK_INTS(old, rank, 5, 7);
  OK(MPI_Barrier(MPI_COMM_WORLD));
}

static void with_requests(MPI_Win win) {
  const int one = 1, sixty = 60;
  int got[2];
  MPI_Request requests[2];
  OK(MPI_Win_lock_all(MPI_MODE_NOCHECK, win));
  OK(MPI_Rput(&sixty, 1, MPI_INT, peer, 1, 1, MPI_INT, win, &requests[0]));
  OK(MPI_Raccumulate(&one, 1, MPI_INT, peer, 0, 1, MPI_INT, MPI_SUM, win, &requests[1]));
  OK(MPI_Waitall(2, requests, MPI_STATUSES_IGNORE));
  OK(MPI_Win_flush_local_all(win));
  OK(MPI_Win_flush_all(win));
  OK(MPI_Win_sync(win));
  OK(MPI_Win_unlock_all(win));
  OK(MPI_Win_lock(MPI_LOCK_SHARED, peer, 0, win));
  OK(MPI_Rget(&got[0], 1, MPI_INT, peer, 1, 1, MPI_INT, win, &requests[0]));
  OK(MPI_Rget_accumulate(&one, 1, MPI_INT, &got[1], 1, MPI_INT, peer, 0, 1, MPI_INT, MPI_SUM, win,
                         &requests[1]));
  OK(MPI_Waitall(2, requests, MPI_STATUSES_IGNORE));
  OK(MPI_Win_unlock(peer, win));
  CHECK_INTS(got, 60, 8);
}

/* Only a shared window promises access to a segment. Without it the size is 0. */
static void query_segments(MPI_Win win, const int *cells, int flavor) {
  int *base, unit;
  MPI_Aint size, large_unit;
  const bool may_hide = flavor != MPI_WIN_FLAVOR_SHARED;
  OK(MPI_Win_shared_query(win, rank, &size, &unit, &base));
  CHECK((size == BYTES && unit == sizeof(int) && base == cells) || (may_hide && size == 0));
  OK(MPI_Win_shared_query_c(win, peer, &size, &large_unit, &base));
  CHECK((size == BYTES && large_unit == sizeof(int) && base != cells) || (may_hide && size == 0));
  OK(MPI_Win_shared_query(win, MPI_PROC_NULL, &size, &unit, &base));
  CHECK(size == BYTES || (may_hide && size == 0));
}

static void exercise(MPI_Win win, int *cells, int flavor) {
  check_window(win, cells, flavor);
  query_segments(win, cells, flavor);
  fences(win, cells);
  exposure_epochs(win, cells);
  atomics(win);
  with_requests(win);
  OK(MPI_Win_free(&win));
  CHECK(win == MPI_WIN_NULL);
}

static void shared_window(void) {
  int *cells, *first, *lowest, unit;
  MPI_Aint size;
  MPI_Win win;
  OK(MPI_Win_allocate_shared(BYTES, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &cells, &win));
  OK(MPI_Win_shared_query(win, 0, &size, &unit, &first));
  OK(MPI_Win_shared_query(win, MPI_PROC_NULL, &size, &unit, &lowest));
  CHECK(size == BYTES && unit == sizeof(int) && lowest == first &&
        cells == &first[rank ? CELLS : 0]);
  exercise(win, cells, MPI_WIN_FLAVOR_SHARED);
}

static void dynamic_window(void) {
  static int cell = -1;
  MPI_Aint address;
  MPI_Win win;
  OK(MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &win));
  check_window(win, MPI_BOTTOM, MPI_WIN_FLAVOR_DYNAMIC);
  OK(MPI_Win_attach(win, &cell, sizeof cell));
  OK(MPI_Get_address(&cell, &address));
  OK(MPI_Sendrecv_replace(&address, 1, MPI_AINT, peer, 0, peer, 0, MPI_COMM_WORLD,
                          MPI_STATUS_IGNORE));
  OK(MPI_Win_fence(0, win));
  OK(MPI_Put(&rank, 1, MPI_INT, peer, address, 1, MPI_INT, win));
  OK(MPI_Win_fence(0, win));
  CHECK_EQ(cell, peer);
  OK(MPI_Win_detach(win, &cell));
  OK(MPI_Win_free(&win));
}

int main(void) {
  static _Alignas(64) int own_cells[CELLS];
  int *cells;
  MPI_Win win;
  start();
  OK(MPI_Win_create(own_cells, BYTES, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win));
  exercise(win, own_cells, MPI_WIN_FLAVOR_CREATE);
  OK(MPI_Win_allocate(BYTES, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &cells, &win));
  exercise(win, cells, MPI_WIN_FLAVOR_ALLOCATE);
  shared_window();
  dynamic_window();
  return finish();
}
