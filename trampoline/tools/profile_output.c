#include "summary.h"

#include <stdlib.h>

enum { BAR_WIDTH = 20, PERCENT = 100 };

static double seconds(int64_t nanoseconds) { return (double)nanoseconds / 1e9; }

static int by_time(const void *a, const void *b) {
  const int64_t left = (*(const struct row *const *)a)->time.total;
  const int64_t right = (*(const struct row *const *)b)->time.total;
  return (left < right) - (left > right);
}

/* The functions that were called, the slowest first, and then a null. */
static const struct row *const *sorted_rows(const struct summary *summary) {
  static const struct row *rows[MOST_FUNCTIONS + 1];
  size_t count = 0;
  for (int i = 0; profiled_names[i]; i++)
    if (summary->of[i].calls.total > 0) rows[count++] = &summary->of[i];
  qsort(rows, count, sizeof(const struct row *), by_time);
  rows[count] = NULL;
  return rows;
}

static double share_of_run(const struct summary *summary, int64_t nanoseconds) {
  return summary->run.total > 0 ? (double)nanoseconds / (double)summary->run.total : 0;
}

/* Threads can together spend more than the run. */
static void print_bar(double share, FILE *output) {
  (void)fprintf(output, " %5.1f%% ", PERCENT * share);
  for (int i = 0; i < BAR_WIDTH && i + 0.5 < share * BAR_WIDTH; i++) (void)fputc('#', output);
  (void)fputc('\n', output);
}

static void print_amount(double value, FILE *output) {
  const char *unit = " kMGTPE";
  for (; unit[1] && value >= (*unit == ' ' ? 1e5 : 1e3); unit++) value /= 1e3;
  if (*unit == ' ')
    (void)fprintf(output, " %6.0f", value);
  else
    (void)fprintf(output, " %5.1f%c", value, *unit);
}

static void print_amounts(struct spread spread, int ranks, FILE *output) {
  print_amount((double)spread.least, output);
  print_amount((double)spread.total / ranks, output);
  print_amount((double)spread.greatest, output);
  (void)fputs("  ", output);
}

static void print_times(const struct summary *summary, struct spread time, FILE *output) {
  (void)fprintf(output, " %8.3f %8.3f %8.3f ", seconds(time.least),
                seconds(time.total) / summary->ranks, seconds(time.greatest));
  print_bar(share_of_run(summary, time.total), output);
}

void print_table(const struct summary *summary, FILE *output) {
  (void)fprintf(output,
                "MPI profile of %d of %d ranks, over %.3f s. Least, mean and greatest of a rank:\n",
                summary->ranks, summary->job_size, seconds(summary->run.total) / summary->ranks);
  (void)fprintf(output, "%-26s %20s   %20s   %26s  share of the run\n", "", "calls", "bytes",
                "seconds");
  for (const struct row *const *row = sorted_rows(summary); *row; row++) {
    (void)fprintf(output, "%-26s", profiled_names[*row - summary->of]);
    print_amounts((*row)->calls, summary->ranks, output);
    print_amounts((*row)->bytes, summary->ranks, output);
    print_times(summary, (*row)->time, output);
  }
  (void)fprintf(output, "%-72s", "All of MPI");
  print_times(summary, summary->in_mpi, output);
}

/* In integers, which no locale of the program's can change. */
static void print_spread(const char *name, struct spread spread, int ranks, FILE *output) {
  (void)fprintf(output,
                "\"%s\": {\"least\": %lld, \"mean\": %lld, \"greatest\": %lld, \"total\": %lld}",
                name, (long long)spread.least, (long long)(spread.total / ranks),
                (long long)spread.greatest, (long long)spread.total);
}

void print_json(const struct summary *summary, FILE *output) {
  const int ranks = summary->ranks;
  (void)fprintf(output, "{\"ranks\": %d, \"job_size\": %d,\n ", ranks, summary->job_size);
  print_spread("run_nanoseconds", summary->run, ranks, output);
  (void)fputs(",\n ", output);
  print_spread("mpi_nanoseconds", summary->in_mpi, ranks, output);
  (void)fputs(",\n \"functions\": {", output);
  for (const struct row *const *row = sorted_rows(summary); *row; row++) {
    (void)fprintf(output, "\n  \"%s\": {", profiled_names[*row - summary->of]);
    print_spread("calls", (*row)->calls, ranks, output);
    (void)fputs(", ", output);
    print_spread("bytes", (*row)->bytes, ranks, output);
    (void)fputs(", ", output);
    print_spread("nanoseconds", (*row)->time, ranks, output);
    (void)fputs(row[1] ? "}," : "}", output);
  }
  (void)fputs("}}\n", output);
}
