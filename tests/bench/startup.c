/* Prints the processor time and resident memory of the process: in main, and after MPI_Init. */
#include "clock.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void report(const char *moment) {
  printf("ms_until_%s %.3f\n", moment, nanoseconds(CLOCK_PROCESS_CPUTIME_ID) / 1e6);
  FILE *memory = fopen("/proc/self/smaps_rollup", "r");
  if (!memory) exit(EXIT_FAILURE);
  char line[128];
  while (fgets(line, sizeof line, memory))
    if (strncmp(line, "Rss:", 4) == 0)
      printf("MiB_at_%s %.3f\n", moment, strtod(line + 4, NULL) / 1024);
  fclose(memory);
}

int main(int argc, char **argv) {
  report("main");
  MPI_Init(&argc, &argv);
  report("initialized");
  return MPI_Finalize();
}
