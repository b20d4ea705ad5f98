/* The class and text of an error code. The standard's classes and the wrapper's own codes need no
 * vendor, so these work before MPI_Init too. */
#include "convert.h"

#include <stdio.h>

static int refuse_code(const char *function) {
  return refuse_call(ON_NOTHING(function), ABI_ERR_ARG, "that is no error code");
}

int CONVERTED(Error_class)(int code, int *class) {
  if (!class) return refuse_null("MPI_Error_class");
  if (error_class_name(code) || own_error_class(code)) {
    *class = error_class_name(code) ? code : own_error_class(code);
    return ABI_SUCCESS;
  }
  if (code < ABI_ERR_LASTCODE) return refuse_code("MPI_Error_class");
  int theirs = MPI_SUCCESS;
  const int outcome = AWAKE(Error_class)(error_to_vendor(code), &theirs);
  if (has_failed(outcome)) return code_without_object(outcome);
  *class = error_from_vendor(theirs);
  /* A class of the vendor's own would mean nothing to the program. */
  if (theirs < MPI_ERR_LASTCODE && !error_class_name(*class)) *class = ABI_ERR_OTHER;
  return ABI_SUCCESS;
}

int CONVERTED(Error_string)(int code, char *string, int *length) {
  if (!string || !length) return refuse_null("MPI_Error_string");
  char text[MPI_MAX_ERROR_STRING + ABI_MAX_ERROR_STRING] = "";
  const char *name = error_class_name(code);
  if (own_error_class(code)) {
    own_error_text(code, text);
  } else if (name && !(vendor_has_error_class(code) && mpi_is_running())) {
    snprintf(text, sizeof text, "%s", name);
  } else if (!name && code < ABI_ERR_LASTCODE) {
    return refuse_code("MPI_Error_string");
  } else {
    const int outcome = AWAKE(Error_string)(error_to_vendor(code), text, length);
    if (has_failed(outcome)) return code_without_object(outcome);
  }
  string_from_vendor(string, text, ABI_MAX_ERROR_STRING, length);
  return ABI_SUCCESS;
}
