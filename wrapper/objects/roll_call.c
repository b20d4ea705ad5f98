/* Each rank puts a key into Hydra's store, by version 1 of the PMI protocol, and the barrier in the
 * vendor's MPI_Init publishes it. Then a rank looks up its neighbors in a binomial tree, and the
 * verdict goes up and down among those that are there. */
#include "roll_call.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LINE_SIZE = 1024 };

static int hydra = -1;
static char store[256];

/* Other servers of PMI do not let a second client share the socket. */
static bool leads_to_hydra(int socket) {
  struct ucred peer;
  char path[32], name[16] = "";
  if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) != 0)
    return false;
  snprintf(path, sizeof path, "/proc/%d/comm", (int)peer.pid);
  FILE *file = fopen(path, "re");
  if (!file) return false;
  const bool named = fgets(name, sizeof name, file);
  fclose(file);
  return named && strncmp(name, "hydra_", strlen("hydra_")) == 0;
}

/* Hydra answers each line with one line. */
__attribute__((format(printf, 2, 3))) static bool ask(char answer[LINE_SIZE], const char *format,
                                                      ...) {
  va_list values;
  va_start(values, format);
  const bool sent = vdprintf(hydra, format, values) > 0;
  va_end(values);
  size_t used = 0;
  while (sent && used < LINE_SIZE - 1 && (used == 0 || answer[used - 1] != '\n')) {
    const ssize_t length = read(hydra, answer + used, LINE_SIZE - 1 - used);
    if (length == 0 || (length < 0 && errno != EINTR && errno != EAGAIN)) break;
    if (length > 0) used += (size_t)length;
  }
  answer[used] = '\0';
  return used > 0 && !strstr(answer, " rc=-");
}

void answer_roll_call(void) {
  const char *socket = secure_getenv("PMI_FD"), *rank = secure_getenv("PMI_RANK");
  if (!socket || !rank || !leads_to_hydra(hydra = (int)strtol(socket, NULL, 10))) {
    hydra = -1;
    return;
  }
  char answer[LINE_SIZE];
  if (!ask(answer, "cmd=init pmi_version=1 pmi_subversion=1\n") ||
      !ask(answer, "cmd=get_my_kvsname\n") ||
      sscanf(answer, "cmd=my_kvsname kvsname=%255s", store) != 1 ||
      !ask(answer, "cmd=put kvsname=%s key=mpitrampoline-%s value=here\n", store, rank))
    hydra = -1;
}

static bool has_answered(int rank) {
  char answer[LINE_SIZE];
  return ask(answer, "cmd=get kvsname=%s key=mpitrampoline-%d\n", store, rank) &&
         strstr(answer, "value=here");
}

/* It is the first message between the two, so it cannot be taken for one of the program's. */
static void tell(int rank, int verdict) {
  vendor.Send(&verdict, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
}

static int hear(int rank) {
  int verdict = false;
  vendor.Recv(&verdict, 1, MPI_INT, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return verdict;
}

bool all_ranks_have_answered(void) {
  int rank = 0, size = 0, verdict = true;
  vendor.Comm_rank(MPI_COMM_WORLD, &rank);
  vendor.Comm_size(MPI_COMM_WORLD, &size);
  if (size == 1 || hydra < 0) return size == 1;

  /* A child's rank is ours with one more bit, below our lowest. */
  unsigned children = 0;
  for (unsigned bit = 1; !((unsigned)rank & bit) && bit < (unsigned)(size - rank); bit *= 2) {
    const bool present = has_answered(rank + (int)bit);
    if (present) children |= bit;
    verdict &= present && hear(rank + (int)bit);
  }
  const int parent = rank & (rank - 1);
  if (rank > 0 && has_answered(parent)) {
    tell(parent, verdict);
    verdict = hear(parent);
  } else if (rank > 0) {
    verdict = false;
  }
  for (; children; children &= children - 1) tell(rank + (int)(children & -children), verdict);
  return verdict;
}
