/* Sessions that begin after MPI_Init leave the world model alone, and outlast it. */
#include "sessions.h"

#include <pthread.h>

enum { THREADS = 3 };

static int copies, deletions[4], deletion_count;

static int count_copy(MPI_Comm comm, int keyval, void *state, void *in, void *out, int *flag) {
  (void)comm, (void)keyval, (void)state, (void)in, (void)out;
  copies++;
  *flag = 0;
  return MPI_SUCCESS;
}

static int note_deletion(MPI_Comm comm, int keyval, void *value, void *state) {
  (void)keyval, (void)state;
  if (comm != MPI_COMM_SELF || deletion_count == LENGTH(deletions)) return MPI_SUCCESS;
  if (sessions_are_provided()) CHECK_WORLD(1, 0); /* MPICH waits for the last session */
  deletions[deletion_count++] = (int)(intptr_t)value;
  return MPI_SUCCESS;
}

static void set_attribute(MPI_Comm comm, intptr_t value, bool stays) {
  int keyval;
  OK(MPI_Comm_create_keyval(count_copy, note_deletion, &keyval, NULL));
  OK(MPI_Comm_set_attr(comm, keyval, (void *)value));
  if (!stays) OK(MPI_Comm_delete_attr(comm, keyval));
  OK(MPI_Comm_free_keyval(&keyval));
}

static void *construct_in_thread(void *tag) {
  MPI_Session session = open_session();
  MPI_Group group;
  MPI_Comm comm;
  char got = *(char *)tag;
  OK(MPI_Group_from_session_pset(session, "mpi://WORLD", &group));
  OK(MPI_Comm_create_from_group(group, tag, MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm));
  OK(MPI_Bcast(&got, 1, MPI_CHAR, 0, comm));
  CHECK_EQ(got, *(char *)tag);
  OK(MPI_Comm_free(&comm));
  OK(MPI_Group_free(&group));
  OK(MPI_Session_finalize(&session));
  return NULL;
}

/* The ranks start them in opposite orders. */
static void construct_concurrently(void) {
  static char tags[THREADS][2] = {"a", "b", "c"};
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    pthread_create(&threads[i], NULL, construct_in_thread, tags[rank ? THREADS - 1 - i : i]);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

static MPI_Comm construct_under_wildcard_receive(MPI_Session session) {
  int got = -1;
  MPI_Request request;
  OK(MPI_Irecv(&got, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request));
  MPI_Comm comm = comm_of_session(session, "wild");
  OK(MPI_Send(&(int){40 + rank}, 1, MPI_INT, peer, 0, MPI_COMM_WORLD));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  CHECK_EQ(got, 40 + peer);
  return comm;
}

int main(void) {
  int provided, count;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
  join_test();
  set_attribute(MPI_COMM_WORLD, 0, true);
  set_attribute(MPI_COMM_SELF, 1, false);
  set_attribute(MPI_COMM_SELF, 2, true);
  MPI_Session session = open_session();
  set_attribute(MPI_COMM_SELF, 3, true);
  MPI_Comm comm = construct_under_wildcard_receive(session);
  if (sessions_are_provided()) {
    construct_concurrently();
    FAILS(MPI_Session_get_num_psets(MPI_SESSION_NULL, MPI_INFO_NULL, &count), MPI_ERR_SESSION);
  }
  CHECK_EQ(copies, 0);

  OK(MPI_Finalize());
  CHECK_WORLD(1, 1);
  if (sessions_are_provided()) CHECK_INTS(deletions, 1, 3, 2, 0);
  check_sum_of_ranks(comm);
  OK(MPI_Comm_free(&comm));
  OK(MPI_Session_finalize(&session));
  return verdict();
}
