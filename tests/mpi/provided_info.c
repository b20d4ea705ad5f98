/* Info objects before MPI_Init, across it, and after MPI_Finalize. */
#include "large.h"

enum { KEYS = 6, VALUE_SPACE = 32 };

/* An info, and what it should hold: "" for a key that is not set. */
struct model {
  MPI_Info info;
  char values[KEYS][VALUE_SPACE];
};

static const char *const keys[KEYS] = {"a", "b", "c=d", "with space", "striping_unit", "f"};

static void check_model(const struct model *model) {
  int count = -1, set = 0;
  for (int k = 0; k < KEYS; k++) {
    char value[VALUE_SPACE] = "", start[3] = "";
    int capacity = sizeof value, length = 0, found = -1;
    OK(MPI_Info_get_string(model->info, keys[k], &capacity, value, &found));
    CHECK_EQ(found, model->values[k][0] != '\0');
    CHECK_STR(value, model->values[k]);
    CHECK_EQ(capacity, found ? strlen(value) + 1 : sizeof value);
    OK(MPI_Info_get_valuelen(model->info, keys[k], &length, &found));
    CHECK_EQ(length, strlen(value));
    OK(MPI_Info_get_string(model->info, keys[k], &(int){sizeof start}, start, &found));
    CHECK_STR(start, found ? "va" : "");
    set += found;
  }
  OK(MPI_Info_get_nkeys(model->info, &count));
  CHECK_EQ(count, set);
  for (int n = 0; n < count; n++) {
    char key[MPI_MAX_INFO_KEY];
    int found = 0;
    OK(MPI_Info_get_nthkey(model->info, n, key));
    OK(MPI_Info_get_string(model->info, key, &(int){0}, key + sizeof key - 1, &found));
    CHECK(found);
  }
}

static void change_at_random(struct model *model) {
  check_model(model);
  for (int step = 0; step < 50; step++) {
    int k = (int)random_below(KEYS);
    if (model->values[k][0] && random_below(3) == 0) {
      OK(MPI_Info_delete(model->info, keys[k]));
      model->values[k][0] = '\0';
    } else {
      snprintf(model->values[k], VALUE_SPACE, "value %d", (int)random_below(100000));
      OK(MPI_Info_set(model->info, keys[k], model->values[k]));
    }
    check_model(model);
  }
  struct model copy = *model;
  OK(MPI_Info_dup(model->info, &copy.info));
  check_model(&copy);
  OK(MPI_Info_free(&copy.info));
  CHECK(copy.info == MPI_INFO_NULL);
}

static struct model new_model(void) {
  struct model model = {0};
  OK(MPI_Info_create(&model.info));
  change_at_random(&model);
  return model;
}

static void check_value(MPI_Info info, const char *key, const char *want) {
  char value[MPI_MAX_INFO_VAL] = "";
  int found;
  OK(MPI_Info_get_string(info, key, &(int){sizeof value}, value, &found));
  CHECK_STR(value, want);
}

static void environment_info(void) {
  MPI_Info info;
  OK(MPI_Info_create_env(3, (char *[]){"solver", "-n", "5", NULL}, &info));
  if (!vendor_has("MPI_Info_create_env")) {
    int count;
    OK(MPI_Info_get_nkeys(info, &count));
    CHECK_EQ(count, 2);
    check_value(info, "command", "solver");
    check_value(info, "argv", "-n 5");
  }
  OK(MPI_Info_free(&info));
}

static void check_ordering(MPI_Info used, const char *ordering) {
  bool lost = vendor_defect(vendor_is("Open MPI v5"), "a window does not report its ordering hint");
  check_value(used, "accumulate_ordering", lost ? "" : ordering);
}

/* Returns the window's info, which shows that the hint arrived. */
static MPI_Info give_to_vendor(MPI_Info hints, const char *ordering) {
  MPI_Win win;
  MPI_Info used;
  void *base;
  OK(MPI_Win_allocate(8, 1, hints, MPI_COMM_WORLD, &base, &win));
  OK(MPI_Win_get_info(win, &used));
  check_ordering(used, ordering);
  OK(MPI_Win_free(&win));
  return used;
}

int main(void) {
  struct model early = new_model(), given = new_model();
  MPI_Info hints;
  OK(MPI_Info_create(&hints));
  OK(MPI_Info_set(hints, "accumulate_ordering", "none"));
  environment_info();
  bool early_integers =
      !vendor_defect(vendor_is("Open MPI v5"), "MPI_Info_c2f does not work before MPI_Init");
  int integer = early_integers ? MPI_Info_toint(early.info) : 0;

  start();
  if (early_integers) CHECK(MPI_Info_fromint(integer) == early.info);
  struct model middle = new_model();
  MPI_Comm comm;
  MPI_Request request;
  OK(MPI_Comm_idup_with_info(MPI_COMM_WORLD, given.info, &comm, &request));
  OK(MPI_Wait(&request, MPI_STATUS_IGNORE));
  OK(MPI_Barrier(comm));
  OK(MPI_Comm_free(&comm));
  change_at_random(&given);
  change_at_random(&early);
  FAILS(MPI_Info_delete(early.info, "absent"), MPI_ERR_INFO_NOKEY);
  FAILS(MPI_Info_set(early.info, "", "value"), MPI_ERR_INFO_KEY);
  MPI_Info used = give_to_vendor(hints, "none"), environment = MPI_INFO_ENV;
  OK(MPI_Info_free(&used));
  OK(MPI_Info_set(hints, "accumulate_ordering", "rar"));
  used = give_to_vendor(hints, "rar");
  FAILS(MPI_Info_free(&environment), MPI_ERR_INFO);
  CHECK(environment == MPI_INFO_ENV);
  environment_info();
  integer = MPI_Info_toint(middle.info);
  check_mode();
  OK(MPI_Finalize());

  if (early_integers) CHECK(MPI_Info_fromint(integer) == middle.info);
  struct model late = new_model(), *models[] = {&early, &given, &middle, &late};
  for (int i = 0; i < LENGTH(models); i++) {
    change_at_random(models[i]);
    OK(MPI_Info_free(&models[i]->info));
  }
  check_ordering(used, "rar");
  OK(MPI_Info_free(&used));
  OK(MPI_Info_free(&hints));
  environment_info();
  return verdict();
}
