#include "closures.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

struct known_closure {
  const struct adapter *adapter;
  mpt_address function;
  void *code;
};

static void *entries; /* a tsearch tree */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int compare_words(uintptr_t a, uintptr_t b) { return (a > b) - (a < b); }

static int compare(const void *left, const void *right) {
  const struct known_closure *a = left, *b = right;
  const int order = compare_words((uintptr_t)a->function, (uintptr_t)b->function);
  return order ? order : compare_words((uintptr_t)a->adapter, (uintptr_t)b->adapter);
}

static bool prepare(struct adapter *adapter) {
  if (adapter->cif.rtype) return true;
  unsigned count = 0;
  while (adapter->parameters[count]) count++;
  return ffi_prep_cif(&adapter->cif, FFI_DEFAULT_ABI, count, adapter->result,
                      adapter->parameters) == FFI_OK;
}

static void *add_entry(struct adapter *adapter, mpt_address function) {
  void *code = NULL;
  ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &code);
  struct known_closure *entry = malloc(sizeof *entry);
  if (closure && entry && prepare(adapter) &&
      ffi_prep_closure_loc(closure, &adapter->cif, adapter->run, (void *)(uintptr_t)function,
                           code) == FFI_OK) {
    *entry = (struct known_closure){adapter, function, code};
    if (tsearch(entry, &entries, compare)) return code;
  }
  if (closure) ffi_closure_free(closure);
  free(entry);
  return NULL;
}

mpt_address closure_for(struct call *call, struct adapter *adapter, mpt_address function) {
  if (!function || call->error) return NULL;
  const struct known_closure key = {adapter, function, NULL};
  pthread_mutex_lock(&lock);
  struct known_closure *const *found = tfind(&key, &entries, compare);
  void *code = found ? (*found)->code : add_entry(adapter, function);
  pthread_mutex_unlock(&lock);
  if (!code) call_fail(call, NO_MEMORY_CLASS, "no executable memory is left for the callback");
  return (mpt_address)(uintptr_t)code;
}
