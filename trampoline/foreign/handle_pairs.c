#include "translation.h"

struct all_predefined all_predefined;

struct pair {
  uintptr_t foreign, ours;
  int integer;
};

/* Of two names for one handle, the first is the one that comes back. */
static void add_pair(struct pairing *pairing, int place, int count, uintptr_t key,
                     uintptr_t value) {
  uint32_t slot = count <= FEW_HANDLES ? (uint32_t)place : first_slot(key);
  for (; pairing->keys[slot]; slot = (slot + 1) % PAIRING_SIZE)
    if (pairing->keys[slot] == key) return;
  pairing->keys[slot] = key;
  pairing->values[slot] = value;
}

static void add_pairs(struct predefined_handles *predefined, const struct pair pairs[], int count) {
  for (int i = 0; i < count; i++) {
    const struct pair pair = pairs[i];
    add_pair(&predefined->to_abi, i, count, pair.foreign, pair.ours);
    add_pair(&predefined->from_abi, i, count, pair.ours, pair.foreign);
    if (!HANDLES_ARE_OBJECTS) continue;
    *(struct object *)pair.foreign = (struct object){pair.ours, pair.integer};
    void **object = &predefined->object_by_integer[pair.integer];
    if (!*object) *object = (void *)pair.foreign;
  }
}

#define PAIR(name) {BITS(FOREIGN_##name), (uintptr_t)MPI_##name, FORTRAN_##name},
#define ADD_PAIRS(kind, Type, null, count)                                                         \
  add_pairs(&all_predefined.kind, (const struct pair[]){EACH_##kind(PAIR)}, count);

void pair_predefined_handles(void) { EACH_HANDLE_KIND(ADD_PAIRS) }

int finish_with_request_slowly(int code, foreign_request *theirs, const MPI_Request *request) {
  if (theirs) *theirs = code == MPI_SUCCESS ? request_from_abi(*request) : FOREIGN_REQUEST_NULL;
  return finish(code);
}
