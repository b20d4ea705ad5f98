/* MPI_Remove_error_class, _code and _string. The vendor cannot take a number back, so removal
 * checks the standard's rules against our own list, clears the text, and keeps the number for the
 * next addition. */
#include "provided.h"

#include <pthread.h>
#include <stdlib.h>

struct added_error {
  struct added_error *next;
  int value, class; /* equal for a class */
  bool has_string;
};

static struct functions below;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct added_error *added, *removed;

/* The link to that entry, or the null link at the end. */
static struct added_error **find(int value) {
  struct added_error **link = &added;
  while (*link && (*link)->value != value) link = &(*link)->next;
  return link;
}

static int note(const char *function, int value, int class) {
  struct added_error *error = malloc(sizeof *error);
  if (!error) return raise_no_memory(ON_NOTHING(function));
  pthread_mutex_lock(&lock);
  *error = (struct added_error){added, value, class, false};
  added = error;
  pthread_mutex_unlock(&lock);
  return MPI_SUCCESS;
}

/* Returns whether the value had a string. */
static bool note_string(int value, bool has_string) {
  pthread_mutex_lock(&lock);
  struct added_error *error = *find(value);
  bool had_string = error && error->has_string;
  if (error) error->has_string = has_string;
  pthread_mutex_unlock(&lock);
  return had_string;
}

/* A code stays with its class for good. */
static bool revive(bool as_class, int class, int *value) {
  pthread_mutex_lock(&lock);
  struct added_error **link = &removed;
  while (*link &&
         (((*link)->value == (*link)->class) != as_class || (!as_class && (*link)->class != class)))
    link = &(*link)->next;
  struct added_error *error = value ? *link : NULL;
  if (error) {
    *link = error->next;
    error->next = added;
    added = error;
    *value = error->value;
  }
  pthread_mutex_unlock(&lock);
  return error;
}

static int add_class(int *class) {
  if (revive(true, 0, class)) return MPI_SUCCESS;
  int code = below.Add_error_class(class);
  return code == MPI_SUCCESS ? note("MPI_Add_error_class", *class, *class) : code;
}

static int add_code(int class, int *value) {
  if (revive(false, class, value)) return MPI_SUCCESS;
  int code = below.Add_error_code(class, value);
  return code == MPI_SUCCESS ? note("MPI_Add_error_code", *value, class) : code;
}

static int add_string(int value, const char *string) {
  int code = below.Add_error_string(value, string);
  if (code == MPI_SUCCESS) note_string(value, true);
  return code;
}

/* Open MPI 4.1 gives MPI_ERR_UNKNOWN as the class of an added class. */
static int get_class(int value, int *class) {
  pthread_mutex_lock(&lock);
  const struct added_error *error = class ? *find(value) : NULL;
  if (error) *class = error->class;
  pthread_mutex_unlock(&lock);
  return error ? MPI_SUCCESS : below.Error_class(value, class);
}

static int remove_string(int value) {
  if (note_string(value, false)) return below.Add_error_string(value, "");
  return raise_error(ON_NOTHING("MPI_Remove_error_string"), ABI_ERR_ARG,
                     "the program has added no string for that code");
}

static const char *why_it_stays(const struct added_error *error, bool as_class) {
  if (!error || (error->value == error->class) != as_class)
    return as_class ? "the program has added no such class" : "the program has added no such code";
  if (error->has_string) return "remove its string first";
  for (const struct added_error *other = added; other; other = other->next)
    if (other != error && other->class == error->value) return "remove its codes first";
  return NULL;
}

static int remove_entry(const char *function, int value, bool as_class) {
  pthread_mutex_lock(&lock);
  struct added_error **link = find(value), *error = *link;
  const char *reason = why_it_stays(error, as_class);
  if (!reason) {
    *link = error->next;
    error->next = removed;
    removed = error;
  }
  pthread_mutex_unlock(&lock);
  return reason ? raise_error(ON_NOTHING(function), ABI_ERR_ARG, reason) : MPI_SUCCESS;
}

static int remove_class(int class) { return remove_entry("MPI_Remove_error_class", class, true); }

static int remove_code(int value) { return remove_entry("MPI_Remove_error_code", value, false); }

void provide_error_removal(void) {
  if (mpi.Remove_error_class) return;
  AMEND(Add_error_class, add_class);
  AMEND(Add_error_code, add_code);
  AMEND(Add_error_string, add_string);
  AMEND(Error_class, get_class);
  PROVIDE(Remove_error_class, remove_class);
  PROVIDE(Remove_error_code, remove_code);
  PROVIDE(Remove_error_string, remove_string);
}
