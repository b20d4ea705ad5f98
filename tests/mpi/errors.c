/* Error classes, the vendor's detailed codes, and classes and codes that the program adds. */
#include "check.h"
#include "guarded.h"

static const char *text_of(int code) {
  static char *text;
  int length = -1;
  if (!text) text = guarded(MPI_MAX_ERROR_STRING);
  OK(MPI_Error_string(code, text, &length));
  CHECK_EQ(length, strlen(text));
  return text;
}

/* Also those classes that the vendor does not know. */
static void predefined_classes(void) {
  for (int class = MPI_SUCCESS; class <= MPI_ERR_ABI; class ++) {
    int got = -1;
    OK(MPI_Error_class(class, &got));
    CHECK_EQ(got, class);
    CHECK(text_of(class)[0] != '\0');
  }
  if (vendor_defect(is_intel_2021_13(), "all error classes have the same text")) {
    CHECK_STR(text_of(MPI_ERR_QUOTA), "Unknown error class");
    return;
  }
  CHECK(strcasestr(text_of(MPI_ERR_TRUNCATE), "truncat"));
  CHECK(strcasestr(text_of(MPI_ERR_QUOTA), "quota"));
  CHECK(strcasestr(text_of(MPI_ERR_KEYVAL), "key"));
}

static void vendor_codes(void) {
  int first = MPI_Send(&rank, 1, MPI_INT, 4711, 0, MPI_COMM_WORLD);
  int second = MPI_Send(&rank, 1, MPI_INT, 4712, 0, MPI_COMM_WORLD);
  FAILS(first, MPI_ERR_RANK);
  FAILS(second, MPI_ERR_RANK);
  CHECK(strcasestr(text_of(first), "rank"));
  if (vendor_is("Open MPI")) return; /* its codes are bare classes */
  CHECK(strstr(text_of(first), "4711"));
  CHECK(strstr(text_of(second), "4712"));
}

static int last_used_code(void) {
  int *value = NULL, flag = 0;
  OK(MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_LASTUSEDCODE, &value, &flag));
  return flag ? *value : -1;
}

static void added_codes(void) {
  enum { ADDED = 20 };
  int classes[ADDED], codes[ADDED];
  char text[32];
  for (int i = 0; i < ADDED; i++) {
    OK(MPI_Add_error_class(&classes[i]));
    CHECK(classes[i] > MPI_ERR_LASTCODE && classes[i] <= last_used_code());
    OK(MPI_Add_error_code(classes[i], &codes[i]));
    CHECK_STR(text_of(codes[i]), "");
    snprintf(text, sizeof text, "class %d", i);
    OK(MPI_Add_error_string(classes[i], text));
    snprintf(text, sizeof text, "code %d", i);
    OK(MPI_Add_error_string(codes[i], text));
  }
  for (int i = 0; i < ADDED; i++) {
    FAILS(classes[i], classes[i]);
    FAILS(codes[i], classes[i]);
    snprintf(text, sizeof text, "class %d", i);
    CHECK_STR(text_of(classes[i]), text);
    snprintf(text, sizeof text, "code %d", i);
    CHECK_STR(text_of(codes[i]), text);
  }
}

static void added_to_predefined_class(void) {
  int code;
  OK(MPI_Add_error_code(MPI_ERR_QUOTA, &code));
  OK(MPI_Add_error_string(code, "over the limit"));
  FAILS(code, MPI_ERR_QUOTA);
  if (vendor_defect(is_mpich_3() || is_mpich_4_0(),
                    "a code added to a predefined class loses its text"))
    CHECK(strstr(text_of(code), "error stack"));
  else
    CHECK_STR(text_of(code), "over the limit");
}

int main(void) {
  start();
  predefined_classes();
  if (errors_return()) vendor_codes();
  added_codes();
  added_to_predefined_class();
  return finish();
}
