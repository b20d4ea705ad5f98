/* The hosts of a job, from a list or a file in the form of either family of launcher. */
#ifndef TRAMPOLINE_HOSTS_H
#define TRAMPOLINE_HOSTS_H

#include "command_line.h"

struct host {
  char *name;
  long places; /* for ranks; 1 unless it is given */
};

struct hosts {
  struct host *items;
  size_t count;
  unsigned misread_by; /* the dialects that cannot read the source as it is */
  bool has_counts;     /* in the form HOST:RANKS */
  char *error;         /* why the items are incomplete, or null */
};

/* "a,b:2" */
struct hosts hosts_from_list(const char *list);
/* Lines such as "a", "a:2" and "a slots=2". */
struct hosts hosts_from_text(const char *text, const char *path);
void hosts_free(struct hosts *hosts);

long hosts_places(const struct hosts *hosts);
/* Leaves each host in the list once, with so many places. */
void hosts_give_each(struct hosts *hosts, long places);
/* Adds places where there are too few for so many ranks, as Hydra does: it goes round the list
 * again. */
void hosts_deal(struct hosts *hosts, long ranks);
/* A line with the host of each rank, in the order of Hydra. */
char *hosts_of_ranks(const struct hosts *hosts, long ranks);
/* "a:1,b:2" with a comma as the separator. */
char *hosts_text(const struct hosts *hosts, const char *separator);

#endif
