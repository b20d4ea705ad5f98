/* Makes each allocation of the wrapper fail in turn. The call must raise MPI_ERR_NO_MEM, and work
 * when it is tried again. The vendor's allocations always succeed. */
#include "observing.h"
#include <link.h>

#ifdef __SANITIZE_ADDRESS__
#define UNDERLYING(name) __asm__("__interceptor_" #name)
#else
#define UNDERLYING(name) __asm__("__libc_" #name)
#endif
void *underlying_malloc(size_t size) UNDERLYING(malloc);
void *underlying_calloc(size_t count, size_t size) UNDERLYING(calloc);
void *underlying_realloc(void *block, size_t size) UNDERLYING(realloc);

#define UNINSTRUMENTED                                                                             \
  __attribute__((no_sanitize("address", "undefined"))) /* called before the sanitizers start */

static uintptr_t wrapper_code, wrapper_code_size;
static int allowance = -1, refusals; /* a negative allowance has no end */

static UNINSTRUMENTED bool refuses(const void *caller) {
  if ((uintptr_t)caller - wrapper_code >= wrapper_code_size || allowance < 0) return false;
  if (allowance == 0) return ++refusals;
  allowance--;
  return false;
}

UNINSTRUMENTED void *malloc(size_t size) {
  return refuses(__builtin_return_address(0)) ? NULL : underlying_malloc(size);
}

UNINSTRUMENTED void *calloc(size_t nmemb, size_t size) {
  return refuses(__builtin_return_address(0)) ? NULL : underlying_calloc(nmemb, size);
}

UNINSTRUMENTED void *realloc(void *ptr, size_t size) {
  return refuses(__builtin_return_address(0)) ? NULL : underlying_realloc(ptr, size);
}

static int find_wrapper(struct dl_phdr_info *object, size_t size, void *unused) {
  (void)size, (void)unused;
  const bool is_wrapper = strstr(object->dlpi_name, "libwrapper.so") ||
                          strstr(object->dlpi_name, "/trampoline-prebuilt/");
  for (int i = 0; is_wrapper && i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X)) continue;
    wrapper_code = object->dlpi_addr + segment->p_vaddr;
    wrapper_code_size = segment->p_memsz;
  }
  return 0;
}

enum { LONG = 5000 };
static int ones[LONG], zeros[LONG];
static MPI_Aint places[LONG];
static MPI_Count big_ones[LONG];
static MPI_Datatype types[LONG];
static MPI_Request requests[LONG];
static MPI_Status statuses[LONG];

/* Cleaning up is not under test. */
static bool succeeded(int code) {
  allowance = -1;
  return code == MPI_SUCCESS;
}

static int wait_for_many(void) { return MPI_Waitall(LONG, requests, statuses); }
static int test_many(void) { return MPI_Testsome(LONG, requests, &(int){0}, zeros, statuses); }

static int make_struct(void) {
  MPI_Datatype type;
  int code = MPI_Type_create_struct(LONG, ones, places, types, &type);
  if (succeeded(code)) OK(MPI_Type_free(&type));
  return code;
}

static int make_with_large_counts(void) {
  MPI_Datatype type;
  int code = MPI_Type_indexed_c(LONG, big_ones, big_ones, MPI_INT, &type);
  if (succeeded(code)) OK(MPI_Type_free(&type));
  return code;
}

static int translate_ranks(void) {
  static int translated[LONG];
  MPI_Group group;
  OK(MPI_Comm_group(MPI_COMM_SELF, &group));
  int code = MPI_Group_translate_ranks(group, LONG, zeros, group, translated);
  OK(MPI_Group_free(&group));
  return code;
}

static int start_alltoallw(void) {
  int got = 0;
  MPI_Request request;
  int code =
      MPI_Ialltoallw(ones, ones, zeros, types, &got, ones, zeros, types, MPI_COMM_SELF, &request);
  if (succeeded(code) && OK(MPI_Wait(&request, MPI_STATUS_IGNORE))) CHECK_EQ(got, 1);
  return code;
}

static void ignore_error(MPI_Comm *comm, int *code, ...) { (void)comm, (void)code; }

static int make_handler(void) {
  MPI_Errhandler handler;
  int code = MPI_Comm_create_errhandler(ignore_error, &handler);
  if (succeeded(code)) OK(MPI_Errhandler_free(&handler));
  return code;
}

static int forget(MPI_Comm comm, int keyval, void *value, void *state) {
  (void)comm, (void)keyval, (void)value, (void)state;
  return MPI_SUCCESS;
}

static int make_keyval(void) {
  int keyval, code = MPI_Comm_create_keyval(MPI_COMM_DUP_FN, forget, &keyval, NULL);
  if (succeeded(code)) OK(MPI_Comm_free_keyval(&keyval));
  return code;
}

/* Returns how many allocations the operation needs. */
static int starve(int (*operation)(void)) {
  for (int allowed = 0;; allowed++) {
    refusals = 0;
    allowance = allowed;
    int code = operation();
    allowance = -1;
    struct raised seen = take_raised();
    if (refusals == 0) {
      OK(code);
      return allowed;
    }
    FAILS(code, MPI_ERR_NO_MEM);
    CHECK(seen.calls == 1 && seen.code == code);
    /* The collectives run on MPI_COMM_SELF, and the other calls have no object. */
    CHECK(seen.object == (uintptr_t)MPI_COMM_SELF ||
          (WORLD_FIRST && seen.object == (uintptr_t)MPI_COMM_WORLD));
  }
}

int main(void) {
  start();
  record_errors();
  dl_iterate_phdr(find_wrapper, NULL);
  for (int i = 0; i < LONG; i++) {
    big_ones[i] = ones[i] = 1;
    places[i] = 8L * i;
    types[i] = MPI_INT;
    requests[i] = MPI_REQUEST_NULL;
  }
#ifdef MPI_ABI_VERSION
  const bool converts_datatypes = true;
#else
  const bool converts_datatypes = !vendor_is("Open MPI");
#endif
  CHECK(starve(wait_for_many) > 0);
  CHECK(starve(test_many) > 0);
  CHECK_EQ(starve(make_struct) > 0, converts_datatypes);
  CHECK_EQ(starve(make_with_large_counts) > 0, !is_mpich_5_or_mvapich());
  CHECK(starve(translate_ranks) > 0);
  CHECK_EQ(starve(start_alltoallw) > 0, converts_datatypes);
  CHECK(starve(make_handler) > 0);
  CHECK(starve(make_keyval) > 0);
  return finish();
}
