/* Partitions that arrive one by one, between sides that cut the data differently. */
#include "observing.h"

enum { TOTAL = 720, ROUNDS = 3 };
static unsigned seed = 5;

static int random_below(int limit) {
  seed = seed * 1103515245U + 12345U;
  return (int)(seed >> 16) % limit;
}

static int random_divisor(int number) {
  int divisor = 1 + random_below(number < 12 ? number : 12);
  while (number % divisor != 0) divisor--;
  return divisor;
}

static bool is_provided(void) { return !vendor_has("MPI_Psend_init") || vendor_is("Open MPI"); }

/* Elements of `width` ints, and as many unused ones after each. The handles go at once. */
static MPI_Request open_transfer(int data[], int partitions, int width, int total) {
  MPI_Comm comm;
  MPI_Datatype dense, spaced;
  MPI_Request request = MPI_REQUEST_NULL;
  OK(MPI_Comm_dup(MPI_COMM_WORLD, &comm));
  OK(MPI_Type_contiguous(width, MPI_INT, &dense));
  OK(MPI_Type_create_resized(dense, 0, (MPI_Aint)sizeof(int) * 2 * width, &spaced));
  OK(MPI_Type_commit(&spaced));
  const int count = total / partitions / width;
  OK(rank ? MPI_Precv_init(data, partitions, count, spaced, 0, 1, comm, MPI_INFO_NULL, &request)
          : MPI_Psend_init(data, partitions, count, spaced, 1, 1, comm, MPI_INFO_NULL, &request));
  OK(MPI_Type_free(&spaced));
  OK(MPI_Type_free(&dense));
  OK(MPI_Comm_free(&comm));
  return request;
}

static int *place_of(int data[], int width, int i) {
  return &data[i / width * 2 * width + i % width];
}

/* The sender goes on only when the receiver has seen all that it can. The receiver changes what has
 * arrived, and that must stay. */
static void pipeline(void) {
  static int data[2 * TOTAL];
  const int counts[2] = {random_divisor(TOTAL), random_divisor(TOTAL)};
  const int widths[2] = {random_divisor(TOTAL / counts[0]), random_divisor(TOTAL / counts[1])};
  const int width = widths[rank], share = TOTAL / counts[1];
  MPI_Request request = open_transfer(data, counts[rank], width, TOTAL);
  for (int round = 0; round < ROUNDS; round++) {
    const bool looks = random_below(4) > 0;
    int seen = 0;
    for (int i = 0; i < TOTAL; i++) *place_of(data, width, i) = rank ? -1 : round * TOTAL + i;
    OK(MPI_Start(&request));
    for (int sent = 1; sent <= counts[0]; sent++) {
      if (rank == 0) OK(MPI_Pready(sent - 1, request));
      for (; rank == 1 && looks && (seen + 1) * share <= sent * (TOTAL / counts[0]); seen++) {
        for (int arrived = 0; !arrived && OK(MPI_Parrived(request, seen, &arrived));) {
        }
        for (int i = seen * share; i < (seen + 1) * share; i++) *place_of(data, width, i) += 7;
      }
      OK(MPI_Barrier(MPI_COMM_WORLD));
    }
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
    for (int i = 0; i < TOTAL && !failed_checks; i++)
      CHECK_EQ(*place_of(data, width, i), round * TOTAL + i + (seen ? 7 : 0));
  }
  OK(MPI_Request_free(&request));
}

static void receiver_needs_no_further_call(void) {
  enum { MANY = 1 << 19 };
  static int data[2 * MANY];
  MPI_Request request = open_transfer(data, 2, rank ? 1 : MANY / 2, MANY);
  for (int round = 1; round <= ROUNDS; round++) {
    int *last = place_of(data, rank ? 1 : MANY / 2, MANY - 1);
    *last = rank ? 0 : round;
    OK(MPI_Start(&request));
    for (int i = 0; rank == 0 && i < 2; i++) OK(MPI_Pready(i, request));
    OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
    CHECK_EQ(*last, round);
    if (rank == 0) await_peer_outside_mpi();
    if (rank == 1) signal_peer();
  }
  OK(MPI_Request_free(&request));
}

int main(void) {
  start();
  receiver_needs_no_further_call();
  if (!vendor_defect(!is_provided(), "no partition leaves before the last is ready"))
    for (int i = 0; i < 40 && !failed_checks; i++) pipeline();
  return finish();
}
