#include "summary.h"

#include "trampoline/platform/process.h"
#include "trampoline/support/report.h"
#include "trampoline/support/text.h"
#include "trampoline/support/variables.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int64_t began;
static pid_t process;
static char *json_path, *folder, *meeting_path;
static struct summary own, all;

/* The program may change its folder. */
__attribute__((constructor)) static void begin_profile(void) {
  const char *wish = variable_value("MPITRAMPOLINE_PROFILE");
  char *current = getcwd(NULL, 0);
  if (wish && strcmp(wish, "1") != 0)
    json_path = *wish == '/' || !current ? text_copy(wish) : text_format("%s/%s", current, wish);
  folder = json_path ? text_directory(json_path) : text_copy(current ? current : ".");
  if (json_path && access(*folder ? folder : "/", W_OK) != 0)
    report_fatal(
        "cannot write the profile in %s: %s. Set MPITRAMPOLINE_PROFILE to 1, or to a path in "
        "a folder that every rank can write",
        folder, strerror(errno));
  free(current);
  began = nanoseconds();
  process = getpid();
}

/* The same in all ranks of a job, and in no other job. Hydra tells only its proxies. */
static char *job_name(void) {
  if (getenv("PMIX_NAMESPACE")) return text_copy(getenv("PMIX_NAMESPACE"));
  if (getenv("I_MPI_HYDRA_UUID")) return text_copy(getenv("I_MPI_HYDRA_UUID"));
  for (pid_t above = process_parent(process_self()); above > 0; above = process_parent(above)) {
    char *port = process_option(above, "--control-port"), *group = process_option(above, "--pgid");
    char *name = port && group ? text_format("%s-%s", port, group) : NULL;
    free(port);
    free(group);
    if (name) return name;
  }
  if (getenv("SLURM_JOB_ID") && getenv("SLURM_STEP_ID"))
    return text_format("%s.%s", getenv("SLURM_JOB_ID"), getenv("SLURM_STEP_ID"));
  return text_format("%ld-%lld", (long)process, (long long)began);
}

static struct spread single(int64_t value) { return (struct spread){value, value, value}; }

static void merge(struct spread *into, struct spread other) {
  if (other.least < into->least) into->least = other.least;
  if (other.greatest > into->greatest) into->greatest = other.greatest;
  into->total += other.total;
}

static void summarize_own(void) {
  static struct tally sums[MOST_FUNCTIONS];
  int64_t in_mpi = 0;
  sum_tallies(sums);
  for (int i = 0; profiled_names[i]; i++) {
    sums[i].calls += strcmp(profiled_names[i], "MPI_Finalize") == 0;
    own.of[i] =
        (struct row){single(sums[i].calls), single(sums[i].bytes), single(sums[i].nanoseconds)};
    in_mpi += sums[i].nanoseconds;
  }
  own.ranks = 1;
  own.job_size = number_of_group(MPI_COMM_WORLD);
  own.run = single(nanoseconds() - began);
  own.in_mpi = single(in_mpi);
}

static void add_own(void) {
  all.ranks++;
  merge(&all.run, own.run), merge(&all.in_mpi, own.in_mpi);
  for (int i = 0; i < MOST_FUNCTIONS; i++) {
    merge(&all.of[i].calls, own.of[i].calls);
    merge(&all.of[i].bytes, own.of[i].bytes);
    merge(&all.of[i].time, own.of[i].time);
  }
}

/* In one write, so that other ranks' output stays outside. */
static void publish(const struct summary *summary) {
  char *text = NULL;
  size_t size = 0;
  FILE *output = json_path ? fopen(json_path, "we") : open_memstream(&text, &size);
  if (output) (json_path ? print_json : print_table)(summary, output);
  if (!output || fclose(output) != 0)
    report_warning("cannot write the profile: %s", strerror(errno));
  if (text) (void)fwrite(text, 1, size, stderr);
  free(text);
}

/* Locked, or -1. Another rank may have removed the file while this one waited. */
static int open_meeting(int flags) {
  for (;;) {
    const int file = open(meeting_path, flags | O_RDWR | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    struct stat status;
    if (file < 0) return file;
    const bool is_locked =
        TEMP_FAILURE_RETRY(lockf(file, F_LOCK, 0)) == 0 && fstat(file, &status) == 0;
    if (is_locked && status.st_nlink > 0) return file;
    close(file);
    if (!is_locked) return -1;
  }
}

static bool read_all(int file) { return pread(file, &all, sizeof all, 0) == (ssize_t)sizeof all; }

static void hand_in(void) {
  char *name = job_name();
  for (char *slash = name; (slash = strchr(slash, '/'));) *slash = '-';
  meeting_path = text_format("%s/.mpitrampoline-profile-%s", folder, name);
  free(name);
  const int file = own.job_size > 1 ? open_meeting(O_CREAT) : -1;
  if (file >= 0 && read_all(file))
    add_own();
  else
    all = own;
  if (file < 0 || all.ranks == all.job_size ||
      pwrite(file, &all, sizeof all, 0) != (ssize_t)sizeof all) {
    if (file >= 0) unlink(meeting_path);
    publish(&all);
  }
  if (file >= 0) close(file);
}

EXPORTED int MPI_Finalize(void) {
  int initialized = 0, finalized = 0;
  BELOW_TOOLS(Initialized)(&initialized), BELOW_TOOLS(Finalized)(&finalized);
  if (initialized && !finalized && !meeting_path) summarize_own(), hand_in();
  return watched_Finalize();
}

/* The vendor has ended, and so every rank that will hand in has done so. */
__attribute__((destructor)) static void publish_what_is_there(void) {
  const int file = meeting_path && getpid() == process ? open_meeting(0) : -1;
  if (file < 0) return;
  unlink(meeting_path);
  if (read_all(file)) publish(&all);
  close(file);
}
