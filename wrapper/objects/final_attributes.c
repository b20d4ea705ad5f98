/* MPI cannot list a communicator's attributes, and the first session may come after they are set.
 * So these few functions never sleep. */
#include "models.h"

#include <pthread.h>
#include <stdlib.h>

static struct functions below;

static struct attribute {
  struct attribute *older;
  MPI_Comm comm;
  int keyval;
} * newest;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* The standard asks it for MPI_COMM_SELF. MPICH goes on with MPI_COMM_WORLD. */
static bool ends_with_world(MPI_Comm comm) {
  return comm == MPI_COMM_SELF || (HEADER_FAMILY == MPICH_FAMILY && comm == MPI_COMM_WORLD);
}

/* Takes out the record of this key, or for a null key the communicator's newest. */
static struct attribute *take(MPI_Comm comm, const int *keyval) {
  pthread_mutex_lock(&lock);
  struct attribute **link = &newest;
  while (*link && ((*link)->comm != comm || (keyval && (*link)->keyval != *keyval)))
    link = &(*link)->older;
  struct attribute *taken = *link;
  if (taken) *link = taken->older;
  pthread_mutex_unlock(&lock);
  return taken;
}

static COLD int set_final(MPI_Comm comm, int keyval, void *value,
                          int (*set)(MPI_Comm, int, void *)) {
  struct attribute *added = malloc(sizeof *added);
  if (!added) return raise_no_memory(ON_COMM("MPI_Comm_set_attr", comm));
  const int code = set(comm, keyval, value);
  if (code != MPI_SUCCESS) {
    free(added);
    return code;
  }
  free(take(comm, &keyval));
  pthread_mutex_lock(&lock);
  *added = (struct attribute){newest, comm, keyval};
  newest = added;
  pthread_mutex_unlock(&lock);
  return code;
}

static COLD int delete_final(MPI_Comm comm, int keyval, int (*delete_one)(MPI_Comm, int)) {
  const int code = delete_one(comm, keyval);
  if (code == MPI_SUCCESS) free(take(comm, &keyval));
  return code;
}

#define DEFINE_FOLLOWERS(Set, Delete)                                                              \
  static int followed_##Set(MPI_Comm comm, int keyval, void *value) {                              \
    return ends_with_world(comm) ? set_final(comm, keyval, value, below.Set)                       \
                                 : below.Set(comm, keyval, value);                                 \
  }                                                                                                \
  static int followed_##Delete(MPI_Comm comm, int keyval) {                                        \
    return ends_with_world(comm) ? delete_final(comm, keyval, below.Delete)                        \
                                 : below.Delete(comm, keyval);                                     \
  }
DEFINE_FOLLOWERS(Comm_set_attr, Comm_delete_attr)
DEFINE_FOLLOWERS(Attr_put, Attr_delete)

static int delete_attributes_of(MPI_Comm comm, int code) {
  for (struct attribute *attribute; (attribute = take(comm, NULL)); free(attribute)) {
    const int outcome = below.Comm_delete_attr(comm, attribute->keyval);
    if (code == MPI_SUCCESS) code = outcome;
  }
  return code;
}

int delete_final_attributes(void) {
  return delete_attributes_of(MPI_COMM_WORLD, delete_attributes_of(MPI_COMM_SELF, MPI_SUCCESS));
}

void follow_final_attributes(void) {
#define FOLLOW(Name) AMEND(Name, followed_##Name)
  FOLLOW(Comm_set_attr), FOLLOW(Comm_delete_attr), FOLLOW(Attr_put), FOLLOW(Attr_delete);
}
