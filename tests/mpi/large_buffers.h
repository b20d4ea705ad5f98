/* For the programs that move more than INT_MAX elements and check every byte.
 *
 * By default a few operations run, on buffers that map one small file over and over and have only
 * their last part to themselves. LARGE_TRANSFERS=all runs every one on real memory: 16 GiB, and
 * 2 GiB of disk. */
#ifndef TESTS_MPI_LARGE_BUFFERS_H
#define TESTS_MPI_LARGE_BUFFERS_H

#include "large.h"
#include <unistd.h>

/* The data repeats with this period: whole pages, and no power of two. */
enum { PERIOD = 17 << 16, BOTH = 0xff, UNWRITTEN = 0 };

static const MPI_Count count = PAST_INT + 12345;
static bool real_memory;
static unsigned char *in, *out, my_bits, peer_bits; /* each buffer holds twice the count */

static inline unsigned char *big_buffer(void) {
  unsigned char *buffer = sparse_memory(2 * count);
  if (real_memory) {
    madvise(buffer, (size_t)(2 * count), MADV_HUGEPAGE);
    return buffer;
  }
  int file = memfd_create("period", 0);
  CHECK(file >= 0 && ftruncate(file, PERIOD) == 0);
  for (MPI_Count at = 0; at + PERIOD < INT_MAX; at += PERIOD)
    CHECK(mmap(buffer + at, PERIOD, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED | MAP_POPULATE,
               file, 0) != MAP_FAILED);
  close(file);
  return buffer;
}

/* One period of those bits of the data, from that index on. Each rank has some in every byte. */
static inline const unsigned char *pattern(MPI_Count first, unsigned char bits) {
  static unsigned char bytes[PERIOD];
  for (MPI_Count i = 0; i < PERIOD; i++)
    bytes[i] =
        (unsigned char)(((uint32_t)((first + i) % PERIOD) * 2654435761U >> 24 | 0x11) & bits);
  return bytes;
}

static inline size_t period_at(MPI_Count at, MPI_Count length) {
  return (size_t)(length - at < PERIOD ? length - at : PERIOD);
}

static inline void fill(unsigned char *buffer, MPI_Count length, unsigned char bits) {
  const unsigned char *bytes = pattern(0, bits);
  for (MPI_Count at = 0; at < length; at += PERIOD)
    if (real_memory || at == 0 || at + PERIOD >= INT_MAX)
      memcpy(buffer + at, bytes, period_at(at, length));
}

static inline bool holds(const unsigned char *buffer, MPI_Count length, MPI_Count first,
                         unsigned char bits) {
  const unsigned char *bytes = pattern(first, bits);
  for (MPI_Count at = 0; at < length; at += PERIOD)
    if (memcmp(buffer + at, bytes, period_at(at, length)) != 0) return false;
  return true;
}

static inline unsigned char *cleared_out(void) {
  fill(out, count + 1, UNWRITTEN);
  return out;
}

static inline unsigned char *my_data_in_out(void) {
  fill(cleared_out(), count, my_bits);
  return out;
}

#define CHECK_OUT(bits) CHECK(holds(out, count, 0, bits) && out[count] == UNWRITTEN)

enum when { ALWAYS, IF_PROVIDED, ON_REQUEST };

#define OPERATION(name, when)                                                                      \
  { #name, name, when }

struct operation {
  const char *name;
  void (*run)(void);
  enum when when;
};

static inline bool is_listed(const char *name, const char *list) {
  char entry[64], entries[1024];
  snprintf(entry, sizeof entry, ",%s,", name);
  snprintf(entries, sizeof entries, ",%s,", list);
  return strcmp(list, "all") == 0 || strstr(entries, entry);
}

static inline int run_operations(const struct operation operations[], int length) {
  const char *chosen = getenv("LARGE_TRANSFERS"); /* "all", or names with commas between */
  start();
  real_memory = chosen != NULL;
  my_bits = rank == 0 ? 0x0f : 0xf0;
  peer_bits = BOTH ^ my_bits;
  in = big_buffer();
  out = big_buffer();
  fill(in, count, my_bits);
  enum when last_default = vendor_has("MPI_Allreduce_c") ? ALWAYS : IF_PROVIDED;
  int ran = 0;
  for (int i = 0; i < length; i++) {
    if (chosen ? !is_listed(operations[i].name, chosen) : operations[i].when > last_default)
      continue;
    double began = MPI_Wtime();
    operations[i].run();
    OK(MPI_Barrier(MPI_COMM_WORLD));
    if (rank == 0) fprintf(stderr, "%s: %.1f s\n", operations[i].name, MPI_Wtime() - began);
    ran++;
  }
  CHECK(ran > 0);
  return finish();
}

#endif
