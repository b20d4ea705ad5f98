/* A library without the tool interface's events has none to list. */
#include "provided.h"

/* -1 before MPI_T_init_thread, which is the only way for this call to fail. */
static int count_categories(void) {
  int categories;
  return mpi.T_category_get_num(&categories) == MPI_SUCCESS ? categories : -1;
}

static int count_none(int *count) {
  if (count_categories() < 0) return MPI_T_ERR_NOT_INITIALIZED;
  if (!count) return error_to_vendor(ABI_T_ERR_INVALID);
  *count = 0;
  return MPI_SUCCESS;
}

static int get_index(const char *name, int *index) {
  if (count_categories() < 0) return MPI_T_ERR_NOT_INITIALIZED;
  return error_to_vendor(name && index ? ABI_T_ERR_INVALID_NAME : ABI_T_ERR_INVALID);
}

static int check_category(int category) {
  int categories = count_categories();
  if (categories < 0) return MPI_T_ERR_NOT_INITIALIZED;
  return category >= 0 && category < categories ? MPI_SUCCESS : MPI_T_ERR_INVALID_INDEX;
}

static int count_in_category(int category, int *count) {
  int code = check_category(category);
  return code == MPI_SUCCESS ? count_none(count) : code;
}

static int list_in_category(int category, int length, int indices[]) {
  (void)length, (void)indices;
  return check_category(category);
}

void provide_tool_events(void) {
  PROVIDE(T_event_get_num, count_none);
  PROVIDE(T_source_get_num, count_none);
  PROVIDE(T_event_get_index, get_index);
  PROVIDE(T_category_get_num_events, count_in_category);
  PROVIDE(T_category_get_events, list_in_category);
}
