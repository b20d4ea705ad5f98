/* Classes go by name. Classes and codes that the program adds are numbered from the interface's
 * MPI_ERR_LASTCODE. Any other code of the wrapper's stays as it is, unless the interface has only
 * classes: then it becomes its class, whose text is that of the thread's latest such code. */
#include "errors.h"
#include "foreign_values.h"

#include <pthread.h>
#include <stdlib.h>

static struct {
  pthread_mutex_t lock;
  int *abi_codes;
  int count;
} added = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* A program may pass a number of its own, and expects it back. Open MPI has no class for it. */
static _Thread_local int latest_invented_code;
static _Thread_local struct { int abi_code, class; } latest_detailed;

static int class_to_abi(int value) {
  EACH_ERROR_CLASS(MEMBER_TO_ABI) MEMBER_TO_ABI(ERR_LASTCODE) return INVALID_CONSTANT;
}

static int class_from_abi(int value) {
  EACH_ERROR_CLASS(MEMBER_FROM_ABI) MEMBER_FROM_ABI(ERR_LASTCODE) return INVALID_CONSTANT;
}

static int added_to_abi(int code) {
  pthread_mutex_lock(&added.lock);
  const bool known = code > FOREIGN_ERR_LASTCODE && code - FOREIGN_ERR_LASTCODE <= added.count;
  const int abi_code = known ? added.abi_codes[code - FOREIGN_ERR_LASTCODE - 1] : 0;
  pthread_mutex_unlock(&added.lock);
  return abi_code;
}

static int added_from_abi(int abi_code) {
  pthread_mutex_lock(&added.lock);
  int number = added.count;
  while (number > 0 && added.abi_codes[number - 1] != abi_code) number--;
  pthread_mutex_unlock(&added.lock);
  return number ? FOREIGN_ERR_LASTCODE + number : 0;
}

int error_to_abi(int code) {
  if (class_to_abi(code) != INVALID_CONSTANT) return class_to_abi(code);
  const int abi_code = added_to_abi(code);
  if (abi_code) return abi_code;
  if (class_from_abi(code) != INVALID_CONSTANT) return MPI_ERR_UNKNOWN;
  return latest_invented_code = code;
}

int error_from_abi(int code) {
  if (class_from_abi(code) != INVALID_CONSTANT) return class_from_abi(code);
  const int added_code = added_from_abi(code);
  if (added_code) return added_code;
  if (!ERROR_CODES_ARE_CLASSES || code == latest_invented_code) return code;
  int class = MPI_ERR_UNKNOWN;
  abi.Error_class(code, &class);
  latest_detailed.abi_code = code;
  return latest_detailed.class = error_from_abi(class == code ? MPI_ERR_UNKNOWN : class);
}

int last_used_code_from_abi(int code) {
  const int added_code = added_from_abi(code);
  return added_code ? added_code : FOREIGN_ERR_LASTCODE;
}

/* A vendor may hand out a removed code again, which then keeps its number. */
static int finish_adding(int outcome, const int *abi_code, int *code) {
  if (outcome != MPI_SUCCESS || !code) return finish(outcome);
  *code = added_from_abi(*abi_code);
  if (*code) return finish(outcome);
  pthread_mutex_lock(&added.lock);
  int *longer = reallocarray(added.abi_codes, (size_t)added.count + 1, sizeof *longer);
  if (longer) {
    added.abi_codes = longer;
    longer[added.count++] = *abi_code;
    *code = FOREIGN_ERR_LASTCODE + added.count;
  }
  pthread_mutex_unlock(&added.lock);
  return finish(longer ? MPI_SUCCESS : raise_no_memory(ON_NOTHING("MPI_Add_error_code")));
}

static int add_error_class(int *class) {
  int made = 0;
  return finish_adding(abi.Add_error_class(class ? &made : NULL), &made, class);
}
EXPORT(MPI_Add_error_class, add_error_class);

static int add_error_code(int class, int *code) {
  int made = 0;
  return finish_adding(abi.Add_error_code(error_to_abi(class), code ? &made : NULL), &made, code);
}
EXPORT(MPI_Add_error_code, add_error_code);

static int error_string(int code, char *string, int *length) {
  char text[MPI_MAX_ERROR_STRING] = "";
  const int abi_code =
      code == latest_detailed.class ? latest_detailed.abi_code : error_to_abi(code);
  const int outcome = abi.Error_string(abi_code, string ? text : NULL, length);
  if (outcome == MPI_SUCCESS) string_from_abi(string, text, FOREIGN_MAX_ERROR_STRING, length);
  return finish(outcome);
}
EXPORT(MPI_Error_string, error_string);
