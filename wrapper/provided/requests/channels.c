#include "channels.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* How often one end has been opened with one peer and tag. */
struct openings {
  uint64_t subject, count;
};

static int compare_subjects(const void *a, const void *b) {
  const uint64_t left = ((const struct openings *)a)->subject;
  const uint64_t right = ((const struct openings *)b)->subject;
  return (left > right) - (left < right);
}

struct channel open_channel(struct call *call, struct line line, bool sends, int program_tag) {
  struct openings *fresh = call->error ? NULL : malloc(sizeof *fresh), **found = NULL;
  uint64_t earlier = 0;
  if (fresh) {
    *fresh = (struct openings){(uint64_t)line.rank << 32 | (uint64_t)program_tag << 1 | sends, 0};
    pthread_mutex_lock(&lock);
    found = tsearch(fresh, &line.record->opened_channels, compare_subjects);
    if (found) earlier = (*found)->count++;
    if (!found || *found != fresh) free(fresh);
    pthread_mutex_unlock(&lock);
  }
  if (!found) {
    if (!call->error) call->error = raise_no_memory(call->site);
    return (struct channel){0, 0};
  }
  /* Neighboring tags, and the openings of one tag, fall far apart for as long as they can. */
  const uint64_t name = line.record->name, tags = (uint64_t)tags_per_use();
  const uint64_t stride = tags * 618 / 1000 | 1;
  return (struct channel){
      mix_names(mix_names(name, (uint64_t)program_tag), earlier),
      (int)((name % tags + (uint64_t)program_tag + earlier % tags * stride) % tags)};
}

static struct handle_map claims;

bool claim_key(struct map_entry *claim, uint64_t key) {
  pthread_mutex_lock(&lock);
  const bool vacant = !map_find(&claims, key);
  claim->key = key;
  if (vacant) map_add(&claims, claim);
  pthread_mutex_unlock(&lock);
  return vacant;
}

void give_up_key(struct map_entry *claim) {
  pthread_mutex_lock(&lock);
  map_remove(&claims, claim);
  pthread_mutex_unlock(&lock);
}

/* The ranges in their order. A search begins where the last one ended. */
static struct tag_range ring = {.previous = &ring, .next = &ring}, *latest = &ring;

static bool insert_range(struct tag_range *range, int count, int limit) {
  struct tag_range *before = latest;
  while ((before->next == &ring ? limit : before->next->first) - before->first - before->count <
         count) {
    before = before->next;
    if (before == latest) return false;
  }
  *range = (struct tag_range){before->first + before->count, count, 1, before, before->next};
  before->next->previous = range;
  latest = before->next = range;
  return true;
}

static void drop_tags(void *bytes) {
  struct tag_range *range = *(struct tag_range **)bytes;
  pthread_mutex_lock(&lock);
  if (range && --range->holders == 0) {
    if (latest == range) latest = range->previous;
    range->previous->next = range->next;
    range->next->previous = range->previous;
    free(range);
  }
  pthread_mutex_unlock(&lock);
}

static const struct block_hooks range_hooks = {.discard = drop_tags};

struct tag_range *take_tags(struct call *call, int wanted) {
  struct tag_range **held = call_add_block(call, sizeof *held, &range_hooks);
  if (!held) return NULL;
  *held = malloc(sizeof **held);
  if (!*held) {
    call->error = raise_no_memory(call->site);
    return NULL;
  }
  const int limit = tags_per_use();
  pthread_mutex_lock(&lock);
  while (wanted > 0 && !insert_range(*held, wanted, limit)) wanted /= 2;
  pthread_mutex_unlock(&lock);
  if (wanted > 0) return *held;
  free(*held);
  call_fail(call, ABI_ERR_OTHER, "too many partitioned sends exist; free some");
  return *held = NULL;
}

void hold_tags(struct call *call, struct tag_range *range) {
  struct tag_range **held = call_add_block(call, sizeof *held, &range_hooks);
  if (!held) return;
  pthread_mutex_lock(&lock);
  (*held = range)->holders++;
  pthread_mutex_unlock(&lock);
}
