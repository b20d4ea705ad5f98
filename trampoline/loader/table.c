#include "table.h"

#include "../support/memory.h"
#include "../support/report.h"
#include "generated_table.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

struct mirror {
  struct mirror *next;
  mpt_address *slots;
};

/* Nothing under it enters the dynamic linker, whose own lock a caller may hold. */
static pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER;
static struct mirror *mirrors;
static const struct mpt_direct *direct_mode;
static void (*follower)(const struct mpt_direct *mode);

static int compare_name(const void *name, const void *entry) {
  return strcmp(name, *(const char *const *)entry);
}

size_t find_slot(const char *function) {
  const char *const *name = bsearch(function, trampoline_slot_names, trampoline_slot_count,
                                    sizeof *trampoline_slot_names, compare_name);
  return name ? (size_t)(name - trampoline_slot_names) : trampoline_slot_count;
}

/* Another thread may jump through it at any moment. */
static void publish(mpt_address *place, mpt_address address) {
  __atomic_store_n(place, address, __ATOMIC_RELEASE);
}

static void set_place(size_t place, mpt_address address) {
  publish(&mpitrampoline_table[place], address);
  for (const struct mirror *mirror = mirrors; mirror; mirror = mirror->next)
    publish(&mirror->slots[place], address);
}

static void set_slot(size_t slot, mpt_address address) {
  set_place(slot, address);
  if (!trampoline_slot_states[slot].tool) set_place(trampoline_slot_count + slot, address);
}

static bool is_plain(const char *function) {
  const struct trampoline_slot_state *state = &trampoline_slot_states[find_slot(function)];
  return !state->behind_first_front && !state->tool;
}

/* The vendor's own waits would pass fronts and tools by. */
static void tell_follower(void) {
  if (!follower) return;
  struct mpt_direct offer = direct_mode ? *direct_mode : (struct mpt_direct){0};
  if (!is_plain("MPI_Wait") || !is_plain("MPI_Waitall")) offer.wait = offer.waitall = NULL;
  if (!is_plain("MPI_Isend") || !is_plain("MPI_Irecv")) offer.isend = offer.irecv = NULL;
  follower(direct_mode ? &offer : NULL);
}

void table_set_direct_mode(const struct mpt_direct *mode) {
  pthread_mutex_lock(&table_lock);
  direct_mode = mode;
  tell_follower();
  pthread_mutex_unlock(&table_lock);
}

void mpitrampoline_follow_direct_mode(void (*follow)(const struct mpt_direct *mode)) {
  pthread_mutex_lock(&table_lock);
  follower = follow;
  tell_follower();
  pthread_mutex_unlock(&table_lock);
}

void table_set_tool(size_t slot, mpt_address function) {
  pthread_mutex_lock(&table_lock);
  publish(&trampoline_slot_states[slot].tool, function);
  set_place(trampoline_slot_count + slot, function);
  pthread_mutex_unlock(&table_lock);
}

mpt_address table_tool(size_t slot) {
  return __atomic_load_n(&trampoline_slot_states[slot].tool, __ATOMIC_ACQUIRE);
}

static void set_wrapper_function(size_t slot, mpt_address address) {
  struct trampoline_slot_state *state = &trampoline_slot_states[slot];
  publish(&state->wrapper_function, address);
  if (state->behind_first_front)
    publish(state->behind_first_front, address);
  else
    set_slot(slot, address);
}

void mpitrampoline_mirror_table(mpt_address copy[], size_t slot_count) {
  if (slot_count != 2 * trampoline_slot_count)
    report_fatal("libraries of two releases of mpi-trampoline are loaded. Leave only one "
                 "installation in LD_LIBRARY_PATH and in the program's run path.");
  struct mirror *mirror = resized_or_exit(NULL, sizeof *mirror);
  pthread_mutex_lock(&table_lock);
  *mirror = (struct mirror){.next = mirrors, .slots = copy};
  mirrors = mirror;
  for (size_t slot = 0; slot < slot_count; slot++) publish(&copy[slot], mpitrampoline_table[slot]);
  pthread_mutex_unlock(&table_lock);
}

void mpitrampoline_interpose(const char *function, mpt_address front, mpt_address *behind) {
  size_t slot = find_slot(function);
  if (slot == trampoline_slot_count)
    report_fatal("cannot interpose %s: no such function", function);
  struct trampoline_slot_state *state = &trampoline_slot_states[slot];
  pthread_mutex_lock(&table_lock);
  publish(behind, mpitrampoline_table[slot]);
  if (!state->behind_first_front) state->behind_first_front = behind;
  set_slot(slot, front);
  tell_follower();
  pthread_mutex_unlock(&table_lock);
}

void table_bind(const struct mpt_binding *binding) {
  for (size_t i = 0; i < binding->function_count; i++) {
    size_t slot = find_slot(binding->functions[i].name);
    if (slot == trampoline_slot_count) continue;
    pthread_mutex_lock(&table_lock);
    if (!table_wrapper_function(slot)) set_wrapper_function(slot, binding->functions[i].address);
    pthread_mutex_unlock(&table_lock);
  }
}

void table_rebind(const char *function, mpt_address address) {
  size_t slot = find_slot(function);
  if (slot == trampoline_slot_count) return;
  pthread_mutex_lock(&table_lock);
  set_wrapper_function(slot, address);
  pthread_mutex_unlock(&table_lock);
}

mpt_address table_wrapper_function(size_t slot) {
  return __atomic_load_n(&trampoline_slot_states[slot].wrapper_function, __ATOMIC_ACQUIRE);
}
