#include "copies.h"

#include "shapes.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = _Alignof(max_align_t) };

static struct bounds bounds_of_all(struct ranges ranges) {
  struct bounds all = {INTPTR_MAX, 0};
  for (const struct range *range = ranges.items; range < ranges.items + ranges.count; range++) {
    if (range->offset < all.low) all.low = range->offset;
    if (range->offset + range->length > all.high) all.high = range->offset + range->length;
  }
  return all;
}

static MPI_Aint partition_step(struct call *call, const struct contents *partition) {
  MPI_Aint lower_bound = 0, extent = 0;
  succeeded(call, PMPI_Type_get_extent(partition->datatype, &lower_bound, &extent));
  return extent * partition->count;
}

/* Only the ranges of the copy are touched, so the space between them costs nothing. */
static struct section_copy *allocate_copy(struct call *call, struct section_copy head,
                                          struct ranges ranges, struct bounds bounds,
                                          enum access access, const struct block_hooks *hooks) {
  for (size_t i = 0; i < ranges.count; i++) head.partition_length += ranges.items[i].length;
  /* An operator of the program's may assign whole items, with their padding. */
  bounds.low = (bounds.low - ranges.padding) & -(MPI_Aint)ALIGNMENT;
  bounds.high += ranges.padding;
  const size_t list_size = ranges.count * sizeof *ranges.items;
  const size_t head_size = (sizeof head + list_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  const size_t span = (size_t)(bounds.high - bounds.low);
  const size_t earlier_size =
      access == WRITTEN ? (size_t)(head.partition_length * head.partitions) : 0;
  struct section_copy *copy = call_add_block(call, head_size + span + earlier_size, hooks);
  if (!copy) return NULL;
  char *bytes = (char *)copy + head_size;
  *copy = head;
  copy->origin = (uintptr_t)bytes - (uintptr_t)bounds.low;
  copy->earlier = access == WRITTEN ? bytes + span : NULL;
  copy->range_count = ranges.count;
  memcpy(copy->ranges, ranges.items, list_size);
  return copy;
}

struct section_copy *add_section_copy(struct call *call, const struct layout *layout,
                                      const struct contents *partition, MPI_Count partitions,
                                      enum access access, const struct block_hooks *hooks) {
  if (layout->axis_count == 0 || partitions <= 0) return NULL;
  const struct ranges ranges = find_ranges(call, partition, layout->size);
  struct section_copy *copy = NULL;
  if (ranges.count && !call->error) {
    struct section_copy head = {.layout = *layout, .partitions = partitions};
    if (partitions > 1) head.step = partition_step(call, partition);
    const struct bounds first = bounds_of_all(ranges);
    const struct shape one = {.extent = head.step, .span = first.high - first.low};
    const struct bounds all = bounds_of(&one, first.low, partitions);
    if (all.low < 0 || all.high > layout->size) fail_past_section(call);
    if (all.high > layout->run && !call->error)
      copy = allocate_copy(call, head, ranges, all, access, hooks);
  }
  free(ranges.items);
  return copy;
}

static char *copied_bytes(const struct section_copy *copy, MPI_Aint offset) {
  return (char *)(copy->origin + (uintptr_t)offset);
}

void copy_partition_in(struct section_copy *copy, MPI_Count partition) {
  for (const struct range *range = copy->ranges; range < copy->ranges + copy->range_count;
       range++) {
    const MPI_Aint offset = range->offset + partition * copy->step;
    gather_bytes(&copy->layout, offset, range->length, copied_bytes(copy, offset));
  }
}

void copy_partition_out(struct section_copy *copy, MPI_Count partition) {
  char *earlier = copy->earlier + partition * copy->partition_length;
  for (const struct range *range = copy->ranges; range < copy->ranges + copy->range_count;
       earlier += range->length, range++) {
    const MPI_Aint offset = range->offset + partition * copy->step;
    const char *bytes = copied_bytes(copy, offset);
    if (memcmp(bytes, earlier, (size_t)range->length) == 0) continue;
    if (range->has_holes) {
      scatter_changes(&copy->layout, offset, range->length, bytes, earlier);
    } else {
      scatter_bytes(&copy->layout, offset, range->length, bytes);
      memcpy(earlier, bytes, (size_t)range->length);
    }
  }
}

/* Where ranges overlap, they must agree on what was there, though another thread writes to a hole.
 */
static void remember_ranges(struct section_copy *copy) {
  char *earlier = copy->earlier;
  for (MPI_Count partition = 0; partition < copy->partitions; partition++) {
    for (const struct range *range = copy->ranges; range < copy->ranges + copy->range_count;
         range++)
      earlier = mempcpy(earlier, copied_bytes(copy, range->offset + partition * copy->step),
                        (size_t)range->length);
  }
}

void copy_section_in(void *bytes) {
  struct section_copy *copy = bytes;
  for (MPI_Count i = 0; i < copy->partitions; i++) copy_partition_in(copy, i);
  if (copy->earlier) remember_ranges(copy);
}

void copy_section_out(void *bytes, const MPI_Status *status) {
  (void)status;
  struct section_copy *copy = bytes;
  for (MPI_Count i = 0; i < copy->partitions; i++) copy_partition_out(copy, i);
}

void *copy_section(struct call *call, struct layout layout, struct contents contents,
                   enum access access) {
  static const struct block_hooks hooks[] = {
      [READ_ONLY] = {.refresh = copy_section_in},
      [WRITTEN] = {.refresh = copy_section_in, .deliver = copy_section_out, .needs_waiting = true}};
  struct section_copy *copy = add_section_copy(call, &layout, &contents, 1, access, &hooks[access]);
  if (!copy) return layout.start;
  copy_section_in(copy);
  return (void *)copy->origin;
}
