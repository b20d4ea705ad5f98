/* Values that make the round trip between the program and the vendor. */
#include "core/predefined.h"
#include "core/status.h"
#include "dummy.h"

enum { SAMPLES = 20000 };

/* Check's assertions write to a file each time, which is too slow for a property. */
#define HOLDS(condition, value)                                                                    \
  do {                                                                                             \
    if (!(condition)) ck_abort_msg("%s fails for %d", #condition, value);                          \
  } while (0)

/* Every small value, then random ones. */
static int sample(int i) { return i < SAMPLES / 2 ? i - SAMPLES / 4 : (int)next_random(); }

START_TEST(ranks_and_tags) {
  ck_assert_int_eq(rank_to_vendor(-1), MPI_ANY_SOURCE);
  ck_assert_int_eq(rank_to_vendor(-3), MPI_PROC_NULL);
  ck_assert_int_eq(rank_to_vendor(-4), MPI_ROOT);
  ck_assert_int_eq(tag_to_vendor(-2), MPI_ANY_TAG);
  for (int i = 0; i < SAMPLES; i++) {
    const int value = sample(i), rank = rank_to_vendor(value), tag = tag_to_vendor(value);
    HOLDS(rank_from_vendor(rank) == value && tag_from_vendor(tag) == value, value);
    HOLDS(value < 0 ? rank < 0 && tag < 0 : rank == value && tag == value, value);
  }
}
END_TEST

START_TEST(keyvals_never_meet_the_predefined_keys) {
  ck_assert_int_eq(keyval_to_vendor(0), MPI_KEYVAL_INVALID);
  ck_assert_int_eq(keyval_from_vendor(MPI_KEYVAL_INVALID), 0);
  ck_assert_int_eq(keyval_to_vendor(501), MPI_TAG_UB);
  ck_assert_int_eq(keyval_to_vendor(605), MPI_WIN_MODEL);
  for (int i = SAMPLES / 4; i < SAMPLES; i++) {
    const int theirs = sample(i), ours = keyval_from_vendor(theirs);
    HOLDS((ours < 0 || ours > 605) && keyval_to_vendor(ours) == theirs, theirs);
  }
}
END_TEST

START_TEST(error_codes) {
  ck_assert_int_eq(error_from_vendor(MPI_ERR_TRUNCATE), 15);
  ck_assert_int_eq(error_from_vendor(MPI_T_ERR_INVALID_INDEX), 1007);
  ck_assert_int_gt(error_from_vendor(MPI_ERR_LASTCODE + 1), ABI_ERR_LASTCODE);
  for (int code = -10; code < 2 * ABI_ERR_LASTCODE; code++) {
    HOLDS(error_to_vendor(error_from_vendor(code)) == code, code);
    HOLDS(error_from_vendor(error_to_vendor(code)) == code, code);
  }
  for (int i = 0; i < SAMPLES; i++) {
    const int detailed = (int)(next_random() % 0x50000000);
    HOLDS(error_to_vendor(error_from_vendor(detailed)) == detailed, detailed);
  }
}
END_TEST

START_TEST(masks_and_enums) {
  ck_assert_int_eq(amode_to_vendor(2 | 32), MPI_MODE_CREATE | MPI_MODE_RDWR);
  ck_assert_int_eq(assertion_to_vendor(2048 | 8192), MPI_MODE_NOPRECEDE | MPI_MODE_NOSTORE);
  for (int mode = 0; mode < 512; mode++)
    HOLDS(amode_from_vendor(amode_to_vendor(mode)) == mode, mode);
  ck_assert_int_ne(amode_to_vendor(ABI_MODE_NOCHECK), 0);
  ck_assert_int_eq(lock_type_to_vendor(301), MPI_LOCK_EXCLUSIVE);
  ck_assert_int_eq(lock_type_to_vendor(MPI_LOCK_SHARED), INVALID_CONSTANT);
  ck_assert_int_eq(darg_to_vendor(MPI_DISTRIBUTE_DFLT_DARG), INVALID_CONSTANT);
}
END_TEST

START_TEST(a_status_keeps_every_byte) {
  for (int i = 0; i < SAMPLES; i++) {
    MPI_Status theirs;
    for (size_t byte = 0; byte < sizeof theirs; byte++)
      ((unsigned char *)&theirs)[byte] = (unsigned char)next_random();
    theirs.MPI_SOURCE %= 6;
    theirs.MPI_TAG %= 4;
    theirs.MPI_ERROR = MPI_ERR_TAG;
    const ABI_Status ours = whole_status_from_vendor(&theirs);
    const MPI_Status back = whole_status_to_vendor(&ours);
    HOLDS(memcmp((const char *)&back, (const char *)&theirs, sizeof back) == 0, i);
    HOLDS(ours.MPI_SOURCE == rank_from_vendor(theirs.MPI_SOURCE), i);
    HOLDS(ours.MPI_TAG == tag_from_vendor(theirs.MPI_TAG), i);
  }
}
END_TEST

START_TEST(each_datatype_comes_back_as_itself_even_if_the_vendor_lacks_it) {
  bind_dummy(_i);
  int checked = 0;
  for (const struct mpt_handle *h = standard_handles; h < standard_handles + standard_handle_count;
       h++) {
    if (h->value < ABI_DATATYPE_NULL) continue;
    ck_assert_int_eq(CALL(MPI_Type_toint, (abi_handle))(bound_handle(h->name)), h->value);
    ck_assert(is_datatype_marker((MPI_Datatype)predefined[h->value]) !=
              vendor_has_handle(h->value));
    checked++;
  }
  ck_assert_int_gt(checked, 70);
}
END_TEST

void add_value_tests(TCase *tests) {
  tcase_add_test(tests, ranks_and_tags);
  tcase_add_test(tests, keyvals_never_meet_the_predefined_keys);
  tcase_add_test(tests, error_codes);
  tcase_add_test(tests, masks_and_enums);
  tcase_add_test(tests, a_status_keeps_every_byte);
  FOR_BOTH_TABLES(tests, each_datatype_comes_back_as_itself_even_if_the_vendor_lacks_it);
}
