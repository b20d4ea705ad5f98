#include "layout.h"

#include <string.h>

char *section_address(const struct layout *layout, ptrdiff_t offset) {
  char *address = layout->start + offset % layout->run;
  ptrdiff_t number = offset / layout->run;
  const struct axis *axis = layout->axes;
  for (; axis < layout->axes + layout->axis_count - 1; axis++) {
    address += number % axis->count * axis->stride;
    number /= axis->count;
  }
  return address + number * axis->stride;
}

/* Evenly spaced runs, or a part of one. */
struct stretch {
  char *start;
  ptrdiff_t length, count, stride;
};

static ptrdiff_t smaller(ptrdiff_t a, ptrdiff_t b) { return a < b ? a : b; }

/* The longest one that begins at `offset` and ends by `end`. */
static struct stretch stretch_at(const struct layout *layout, ptrdiff_t offset, ptrdiff_t end) {
  char *start = section_address(layout, offset);
  const ptrdiff_t run = layout->run, length = smaller(run - offset % run, end - offset);
  if (length < run) return (struct stretch){start, length, 1, 0};
  const struct axis axis = layout->axes[0];
  const ptrdiff_t count = smaller((end - offset) / run, axis.count - offset / run % axis.count);
  return (struct stretch){start, run, count, axis.stride};
}

static inline void copy_each(char *to, ptrdiff_t to_stride, const char *from, ptrdiff_t from_stride,
                             ptrdiff_t count, size_t length) {
  for (ptrdiff_t i = 0; i < count; i++) memcpy(to + i * to_stride, from + i * from_stride, length);
}

/* With a constant length, memcpy is a move and not a call. */
static void copy_runs(char *to, ptrdiff_t to_stride, const char *from, ptrdiff_t from_stride,
                      struct stretch runs) {
  switch (runs.length) {
  case 4: copy_each(to, to_stride, from, from_stride, runs.count, 4); break;
  case 8: copy_each(to, to_stride, from, from_stride, runs.count, 8); break;
  case 16: copy_each(to, to_stride, from, from_stride, runs.count, 16); break;
  default: copy_each(to, to_stride, from, from_stride, runs.count, (size_t)runs.length);
  }
}

void gather_bytes(const struct layout *layout, ptrdiff_t offset, ptrdiff_t length, char *bytes) {
  for (ptrdiff_t done = 0; done < length;) {
    const struct stretch runs = stretch_at(layout, offset + done, offset + length);
    copy_runs(bytes + done, runs.length, runs.start, runs.stride, runs);
    done += runs.count * runs.length;
  }
}

void scatter_bytes(const struct layout *layout, ptrdiff_t offset, ptrdiff_t length,
                   const char *bytes) {
  for (ptrdiff_t done = 0; done < length;) {
    const struct stretch runs = stretch_at(layout, offset + done, offset + length);
    copy_runs(runs.start, runs.stride, bytes + done, runs.length, runs);
    done += runs.count * runs.length;
  }
}

void scatter_changes(const struct layout *layout, ptrdiff_t offset, ptrdiff_t length,
                     const char *bytes, char *earlier) {
  for (ptrdiff_t done = 0; done < length;) {
    const struct stretch runs = stretch_at(layout, offset + done, offset + length);
    for (ptrdiff_t i = 0; i < runs.count; i++) {
      char *run = runs.start + i * runs.stride;
      for (ptrdiff_t j = 0; j < runs.length; j++, done++) {
        const char byte = bytes[done];
        if (byte != earlier[done]) run[j] = earlier[done] = byte;
      }
    }
  }
}
