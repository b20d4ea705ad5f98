/* A forerunner is a shared object without code, made in memory, that needs a given library. It is
 * marked DF_1_INITFIRST, so its constructor, a function of ours, runs before the library's. */
#ifndef TRAMPOLINE_FORERUNNER_H
#define TRAMPOLINE_FORERUNNER_H

struct forerunner {
  void *group;    /* its handle, which finds the symbols of the library and its dependencies */
  int descriptor; /* stays open, so that no other thread's forerunner gets the same name */
};

/* Loads `file` and its dependencies, and calls `visit` between their relocation and their
 * constructors. The new objects are those loaded after `group`. If `visit` was not called, the
 * result has a null group and needs no closing. */
struct forerunner open_forerunner(const char *file, int flags, void (*visit)(void *group));
void close_forerunner(struct forerunner forerunner);

#endif
