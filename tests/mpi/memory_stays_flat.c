/* A million lives of each kind of object leave the heap and the address space as they were. */
#include "cycles.h"
#include <malloc.h>
#include <unistd.h>

#ifndef CYCLES
#define CYCLES 1000000
#endif

/* Less than a byte a cycle: the smallest leak would be 32. */
enum { WARM_UP = 2000, SLACK_BYTES = 256 * 1024 };

_Static_assert(CYCLES * 32 > 2 * SLACK_BYTES, "too few cycles to show a leak");

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void);
/* The request layer keeps a slot for each distinct handle, so addresses must be used again. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
  return "quarantine_size_mb=0:thread_local_quarantine_size_kb=0";
}
#endif

static long heap_bytes(void) {
#ifdef __SANITIZE_ADDRESS__
  return (long)__sanitizer_get_current_allocated_bytes();
#else
  struct mallinfo2 heap = mallinfo2();
  return (long)(heap.uordblks + heap.hblkhd);
#endif
}

/* libffi maps its closures itself. */
static long mapped_bytes(void) {
  char line[128] = "";
  FILE *statm = fopen("/proc/self/statm", "r");
  if (!CHECK(statm && fgets(line, sizeof line, statm))) abort();
  fclose(statm);
  return strtol(line, NULL, 10) * sysconf(_SC_PAGESIZE);
}

/* Intel MPI takes 512 KiB for the first such message, which the rank that ends first would send. */
static void receive_unexpected_message(void) {
  MPI_Request request;
  OK(MPI_Isend(NULL, 0, MPI_INT, peer, 0, MPI_COMM_WORLD, &request));
  OK(MPI_Probe(peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
  OK(MPI_Recv(NULL, 0, MPI_INT, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
}

int main(void) {
  MPI_Comm comm;
  start();
  receive_unexpected_message();
  OK(MPI_Comm_dup(MPI_COMM_SELF, &comm));
  for (int i = rank; i < LENGTH(cycles); i += 2) { /* the ranks share the work */
    for (int round = 0; round < WARM_UP && failed_checks == 0; round++) cycles[i].run(comm, round);
    long mapped = mapped_bytes(), heap = heap_bytes();
    for (int round = 0; round < CYCLES && failed_checks == 0; round++) cycles[i].run(comm, round);
    heap = heap_bytes() - heap;
    mapped = mapped_bytes() - mapped;
    printf("%s: the heap grew by %ld bytes, all mappings by %ld\n", cycles[i].name, heap, mapped);
    CHECK(heap < SLACK_BYTES);
#ifndef __SANITIZE_ADDRESS__ /* which keeps freed memory mapped */
    CHECK(mapped < SLACK_BYTES);
#endif
  }
  OK(MPI_Comm_free(&comm));
  return finish();
}
