#include "watchdog.h"

#include "trampoline/platform/function_names.h"
#include "trampoline/support/text.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void add_owned(char **list, char *item) {
  text_list_add(list, item);
  free(item);
}

static char *describe_number(const char *label, int number) {
  const bool is_tag = strstr(label, "tag");
  const char *name = is_tag                     ? (number == MPI_ANY_TAG ? "MPI_ANY_TAG" : NULL)
                     : number == MPI_ANY_SOURCE ? "MPI_ANY_SOURCE"
                     : number == MPI_PROC_NULL  ? "MPI_PROC_NULL"
                     : number == MPI_ROOT       ? "MPI_ROOT"
                                                : NULL;
  return name ? text_format("%s %s", label, name) : text_format("%s %d", label, number);
}

static char *describe_call(const struct noted *call, char *arguments) {
  const struct form *form = NOTED(call->form);
  for (int i = 0; i < MOST_NUMBERS && form->labels[i]; i++)
    add_owned(&arguments, describe_number(form->labels[i], NOTED(call->numbers[i])));
  if (form->has_comm) add_owned(&arguments, name_of_comm(NOTED(call->comm)));
  char *text = text_format("%s(%s)", form->function, arguments ? arguments : "");
  free(arguments);
  return text;
}

static char *list_requests(const struct snapshot *snapshot) {
  char *list = NULL;
  for (int i = 0; i < snapshot->pending && i < MOST_LISTED_REQUESTS; i++) {
    const struct request_note *note = place_of_request(snapshot->requests[i]);
    const bool is_known = NOTED(note->request) == snapshot->requests[i] && NOTED(note->call.form);
    add_owned(&list, is_known ? describe_call(&note->call, NULL) : text_copy("a request"));
  }
  if (snapshot->pending > MOST_LISTED_REQUESTS)
    add_owned(&list, text_format("and %d more", snapshot->pending - MOST_LISTED_REQUESTS));
  return list;
}

static bool is_ours(const char *file) {
  static const char *const starts[] = {"libtrampoline", "libmpi_abi.", "libmpifort_abi.", NULL};
  return strstr(file, "/trampoline-abi/") || text_starts_with_any(basename(file), starts);
}

/* The stack has our handler, the vendor, this tool, our bindings, and then the caller. */
static char *describe_caller(const struct snapshot *snapshot) {
  const char *tool = file_of_code_at(request_notes);
  int frame = 0;
  while (frame < snapshot->frame_count && file_of_code_at(snapshot->frames[frame]) != tool) frame++;
  frame++;
  while (frame < snapshot->frame_count && file_of_code_at(snapshot->frames[frame]) != tool) frame++;
  while (frame < snapshot->frame_count && is_ours(file_of_code_at(snapshot->frames[frame])))
    frame++;
  /* A return address may lie just past its function. */
  return frame < snapshot->frame_count ? describe_code_at((const char *)snapshot->frames[frame] - 1)
                                       : NULL;
}

void print_stuck_line(const struct snapshot *snapshot) {
  char host[HOST_NAME_MAX + 1] = "";
  gethostname(host, sizeof host - 1);
  const char *given = getenv("PMIX_RANK") ? getenv("PMIX_RANK") : getenv("PMI_RANK");
  char *rank = world_rank >= 0 ? text_format("%d", world_rank) : text_copy(given ? given : "0");
  char *call = describe_call(&snapshot->call, list_requests(snapshot)),
       *caller = describe_caller(snapshot);
  (void)dprintf(STDERR_FILENO, "rank %s on %s: %g s in %s%s%s\n", rank, host, snapshot->seconds,
                call, caller ? ", from " : "", caller ? caller : "");
  free(caller);
  free(call);
  free(rank);
}
