/* Info objects. Each output buffer ends at a guard page. */
#include "check.h"
#include "guarded.h"

static void entries(MPI_Info info) {
  char *key = guarded(MPI_MAX_INFO_KEY), *value = guarded(4);
  int count, length = 4, flag;
  OK(MPI_Info_set(info, "colour", "yellow"));
  OK(MPI_Info_get_nkeys(info, &count));
  CHECK_EQ(count, 1);
  OK(MPI_Info_get_nthkey(info, 0, key));
  CHECK_STR(key, "colour");
  OK(MPI_Info_get_string(info, "colour", &length, value, &flag));
  CHECK(flag && length == 7);
  CHECK_STR(value, "yel");
  OK(MPI_Info_get_valuelen(info, "colour", &length, &flag));
  CHECK(flag && length == 6);
  value = guarded(7);
  OK(MPI_Info_get(info, "colour", 6, value, &flag));
  CHECK_STR(value, "yellow");
  OK(MPI_Info_get(info, "size", 6, value, &flag));
  CHECK(!flag);
}

static void copies(MPI_Info info) {
  MPI_Info copy;
  int count;
  OK(MPI_Info_dup(info, &copy));
  OK(MPI_Info_delete(copy, "colour"));
  FAILS(MPI_Info_delete(copy, "colour"), MPI_ERR_INFO_NOKEY);
  OK(MPI_Info_get_nkeys(info, &count));
  CHECK_EQ(count, 1);
  OK(MPI_Info_free(&copy));
  CHECK(copy == MPI_INFO_NULL);
  OK(MPI_Info_get_nkeys(MPI_INFO_ENV, &count));
}

/* A vendor's limit may be below the header's. What it accepts comes back whole. */
static void long_entry(int key_length, int value_length) {
  char key[MPI_MAX_INFO_KEY + 2] = "", value[MPI_MAX_INFO_VAL + 2] = "";
  char *got_key = guarded(MPI_MAX_INFO_KEY), *got_value = guarded(value_length + 1);
  int flag;
  MPI_Info info;
  memset(key, 'k', key_length);
  memset(value, 'v', value_length);
  OK(MPI_Info_create(&info));
  int code = MPI_Info_set(info, key, value);
  if (code == MPI_SUCCESS) {
    OK(MPI_Info_get_nthkey(info, 0, got_key));
    CHECK_STR(got_key, key);
    OK(MPI_Info_get(info, key, value_length, got_value, &flag));
    CHECK_STR(got_value, value);
  } else {
    CHECK(key_length > 32 || value_length > 255);
    FAILS(code, key_length > 32 ? MPI_ERR_INFO_KEY : MPI_ERR_INFO_VALUE);
  }
  OK(MPI_Info_free(&info));
}

int main(void) {
  MPI_Info info;
  start();
  OK(MPI_Info_create(&info));
  entries(info);
  copies(info);
  OK(MPI_Info_free(&info));
  long_entry(32, 255);
  if (!errors_return()) return finish();
  long_entry(MPI_MAX_INFO_KEY - 2, 1);
  long_entry(MPI_MAX_INFO_KEY + 1, 1);
  long_entry(1, MPI_MAX_INFO_VAL - 1);
  return finish();
}
