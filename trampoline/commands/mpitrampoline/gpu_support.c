/* Vendors answer only after MPI_Init, which can abort or hang on a login node. So a child asks. */
#include "gpu_support.h"

#include "trampoline/choice/launcher.h"
#include "trampoline/support/text.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS_ALLOWED = 20 };

struct answers {
  bool cuda, rocm, level_zero;
};

static mpt_address find_function(const struct mpt_binding *binding, const char *name) {
  for (size_t i = 0; i < binding->function_count; i++) {
    const struct mpt_function *function = &binding->functions[i];
    if (strcmp(function->name, name) == 0 && function->support != MPT_UNSUPPORTED)
      return function->address;
  }
  return NULL;
}

static int call(const struct mpt_binding *binding, const char *name) {
  int (*function)(void) = (int (*)(void))find_function(binding, name);
  return function ? function() : 0;
}

static _Noreturn void answer(const struct mpt_binding *binding, int output) {
  alarm(SECONDS_ALLOWED);
  int (*init)(int *, char ***) = (int (*)(int *, char ***))find_function(binding, "MPI_Init");
  if (!init || init(NULL, NULL) != 0) _exit(1);
  struct answers answers = {.cuda = call(binding, "MPIX_Query_cuda_support"),
                            .rocm = call(binding, "MPIX_Query_rocm_support"),
                            .level_zero = call(binding, "MPIX_Query_ze_support")};
  bool sent = write(output, &answers, sizeof answers) == sizeof answers;
  call(binding, "MPI_Finalize");
  _exit(!sent);
}

static bool ask(const struct mpt_binding *binding, struct answers *answers) {
  int ends[2];
  /* Nonblocking, since a daemon of the vendor's may outlive the child and hold the pipe open. */
  if (fflush(stdout) != 0 || pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0) return false;
  pid_t child = fork();
  if (child == 0) answer(binding, ends[1]);
  if (child > 0) waitpid(child, NULL, 0);
  bool answered = read(ends[0], answers, sizeof *answers) == sizeof *answers;
  close(ends[0]);
  close(ends[1]);
  return answered;
}

char *describe_gpu_support(const struct mpt_binding *binding) {
  /* A rank may initialize MPI once, and that is for the job's own program to do. */
  struct launcher launcher = launcher_detect();
  bool in_job = launcher.kind != NULL;
  launcher_free(&launcher);
  if (in_job) return text_copy("not asked inside a job");

  struct answers answers;
  if (!ask(binding, &answers)) return text_copy("unknown, because MPI_Init fails here");
  return text_format("CUDA %s, ROCm/HIP %s, Level Zero %s", answers.cuda ? "yes" : "no",
                     answers.rocm ? "yes" : "no", answers.level_zero ? "yes" : "no");
}
