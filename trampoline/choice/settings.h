/* The settings files, wrapper.conf and default.conf. docs/administering/wrapping.md gives their
 * format. */
#ifndef TRAMPOLINE_SETTINGS_H
#define TRAMPOLINE_SETTINGS_H

#define SETTINGS_FORMAT "1"

/* Each field is null where the file does not give it. A missing file gives none. */
struct settings {
  char *launcher;
  char *started_by;
  char *default_wrapper;
  char *error; /* cause and cure, if the file is unusable; the other fields are then null */
};

struct settings settings_read(const char *directory, const char *file_name);
/* The wrapper.conf beside a libwrapper.so, after symbolic links. */
struct settings settings_of_wrapper(const char *wrapper_path);
void settings_free(struct settings *settings);

#endif
