/* Array sections that MPI gets as a contiguous copy. */
#include "sections.h"
#include "special_values.h"

#include <string.h>

struct copy {
  struct layout layout;
  char *original; /* the section as it was copied, if the program runs on meanwhile */
  _Alignas(max_align_t) char bytes[];
};

void *section_start(const struct CFI_cdesc_t *array) {
  struct layout layout;
  read_layout(&layout, array);
  return choice(layout.start);
}

static void copy_in(void *contents) {
  struct copy *copy = contents;
  const ptrdiff_t run = copy->layout.run, runs = copy->layout.size / run;
  for (ptrdiff_t i = 0; i < runs; i++)
    memcpy(copy->bytes + i * run, run_address(&copy->layout, i), (size_t)run);
  if (copy->original) memcpy(copy->original, copy->bytes, (size_t)copy->layout.size);
}

static void copy_out(void *contents) {
  const struct copy *copy = contents;
  const ptrdiff_t run = copy->layout.run, runs = copy->layout.size / run;
  for (ptrdiff_t i = 0; i < runs; i++)
    memcpy(run_address(&copy->layout, i), copy->bytes + i * run, (size_t)run);
}

/* The program, or another request, may have written to the parts that this one does not use. */
static void copy_changes_out(void *contents) {
  const struct copy *copy = contents;
  const ptrdiff_t run = copy->layout.run, runs = copy->layout.size / run;
  for (ptrdiff_t i = 0; i < runs; i++) {
    char *target = run_address(&copy->layout, i);
    const char *now = copy->bytes + i * run, *before = copy->original + i * run;
    for (ptrdiff_t j = 0; j < run; j++)
      if (now[j] != before[j]) target[j] = now[j];
  }
}

void *stage_section(struct call *call, const struct CFI_cdesc_t *array, enum access access) {
  struct layout layout;
  read_layout(&layout, array);
  if (layout.axis_count == 0) return choice(layout.start);
  const size_t size = (size_t)layout.size;
  struct block *block =
      add_block(call, sizeof(struct copy) + (access == WRITTEN_LATER ? 2 * size : size));
  if (!block) return NULL;
  struct copy *copy = (void *)block->contents;
  copy->layout = layout;
  copy->original = access == WRITTEN_LATER ? copy->bytes + size : NULL;
  copy_in(copy);
  block->refresh = copy_in;
  if (access != READ_ONLY) block->deliver = access == WRITTEN_NOW ? copy_out : copy_changes_out;
  return copy->bytes;
}
