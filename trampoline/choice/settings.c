#include "settings.h"

#include "../platform/process.h"
#include "../support/memory.h"
#include "../support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAXIMUM_KIB = 64, MAXIMUM_SIZE = MAXIMUM_KIB * 1024 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"
#define FORMAT_LINE "'format = " SETTINGS_FORMAT "'"

/* The length of the blank at the start of a text, or 0. */
static size_t blank_length(const char *text) {
  if (text_starts_with(text, NO_BREAK_SPACE)) return strlen(NO_BREAK_SPACE);
  return *text && strchr(" \t\v\f", *text) ? 1 : 0;
}

static char *trim(char *text) {
  while (blank_length(text)) text += blank_length(text);
  char *end = text;
  for (char *next = text; *next;) {
    size_t blank = blank_length(next);
    next += blank ? blank : 1;
    if (!blank) end = next;
  }
  *end = '\0';
  return text;
}

static bool is_plain_ascii(const char *text) {
  while (*text == '\t' || (*text >= ' ' && *text <= '~')) text++;
  return *text == '\0';
}

/* Null for a key that a later release added. */
static char **field(struct settings *settings, const char *key) {
  if (strcasecmp(key, "launcher") == 0) return &settings->launcher;
  if (strcasecmp(key, "started_by") == 0) return &settings->started_by;
  if (strcasecmp(key, "default") == 0) return &settings->default_wrapper;
  return NULL;
}

/* The next three return what is wrong with a line, or null. */

static const char *check_format(const char *key, const char *value) {
  if (strcasecmp(key, "format") != 0 || !*value || value[strspn(value, "0123456789")])
    return "the file must start with " FORMAT_LINE ", alone on its line";
  if (strcmp(value, SETTINGS_FORMAT) != 0)
    return "this release reads format " SETTINGS_FORMAT " only; upgrade mpi-trampoline";
  return NULL;
}

static const char *clean_launcher_kinds(char *kinds) {
  for (char *space = NULL; (space = strstr(kinds, NO_BREAK_SPACE));)
    memset(space, ' ', strlen(NO_BREAK_SPACE));
  kinds[strcspn(kinds, "#")] = '\0';
  if (is_plain_ascii(kinds) && !strpbrk(kinds, "\"';[")) return NULL;
  return "started_by takes plain words with spaces between them; remove the other characters";
}

static const char *parse_line(char *line, struct settings *settings, bool *has_format) {
  line = trim(line);
  if (*line == '\0' || *line == '#') return NULL;
  char *equals = strchr(line, '=');
  if (!equals) return "expected 'key = value'; correct or remove the line";
  *equals = '\0';
  const char *key = trim(line);
  char *value = trim(equals + 1);
  /* It may look like a known key, and would be passed over. */
  if (!is_plain_ascii(key) || strpbrk(key, "\"'"))
    return "the key has quotes, or an invisible or non-ASCII character; type it again";
  if (!*has_format) {
    *has_format = true;
    return check_format(key, value);
  }
  char **target = field(settings, key);
  if (!target) return NULL;
  const char *fault = target == &settings->started_by ? clean_launcher_kinds(value) : NULL;
  free(*target);
  *target = *value ? text_copy(value) : NULL;
  return fault;
}

/* The rest return an allocated error, or null. */

static char *parse_text(const char *path, char *text, struct settings *settings) {
  if (text_starts_with(text, BYTE_ORDER_MARK)) text += strlen(BYTE_ORDER_MARK);
  if (!text[strspn(text, " \t\r\n")])
    return text_format("%s is empty. Restore it, starting with " FORMAT_LINE ", or remove it",
                       path);
  bool has_format = false;
  for (size_t number = 1; *text; number++) {
    char *line = text;
    char *end = line + strcspn(line, "\r\n");
    text = end + (text_starts_with(end, "\r\n") ? 2 : *end != '\0');
    *end = '\0';
    const char *fault = parse_line(line, settings, &has_format);
    if (fault) return text_format("%s:%zu: %s", path, number, fault);
  }
  return NULL;
}

static char *cannot_read(const char *path, const char *cause) {
  return text_format("cannot read %s: %s. Mend or remove it", path, cause);
}

static char *read_text(const char *path, int file, char text[static MAXIMUM_SIZE + 1]) {
  struct stat status;
  if (fstat(file, &status) != 0) return cannot_read(path, strerror(errno));
  if (!S_ISREG(status.st_mode))
    return cannot_read(path, S_ISDIR(status.st_mode) ? strerror(EISDIR) : "it is a special file");
  size_t size = 0;
  for (ssize_t count = 0; (count = read(file, text + size, MAXIMUM_SIZE + 1 - size));) {
    if (count < 0) return cannot_read(path, strerror(errno));
    size += (size_t)count;
  }
  if (size > MAXIMUM_SIZE)
    return text_format("%s is larger than %d KiB, the limit of a settings file. Shorten it", path,
                       MAXIMUM_KIB);
  text[size] = '\0';
  if (strlen(text) < size)
    return text_format("%s has null bytes, so it is UTF-16 or damaged. Save it as UTF-8", path);
  return NULL;
}

static char *parse_file(const char *path, struct settings *settings) {
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0 && errno != ENOENT && errno != ENOTDIR) return cannot_read(path, strerror(errno));
  if (file < 0)
    return lstat(path, &(struct stat){0}) == 0 ? cannot_read(path, "it is a broken link") : NULL;
  char *text = resized_or_exit(NULL, MAXIMUM_SIZE + 1);
  char *error = read_text(path, file, text);
  close(file);
  if (!error) error = parse_text(path, text, settings);
  free(text);
  return error;
}

struct settings settings_read(const char *directory, const char *file_name) {
  struct settings settings = {0};
  char *path = text_format("%s/%s", directory, file_name);
  char *error = parse_file(path, &settings);
  free(path);
  if (error) settings_free(&settings);
  settings.error = error;
  return settings;
}

struct settings settings_of_wrapper(const char *wrapper_path) {
  char *real_path = path_without_links(wrapper_path);
  /* A named MPI's libwrapper.so is a link to its library. */
  const bool is_named = real_path && text_starts_with(basename(real_path), "libmpi") &&
                        strcmp(basename(wrapper_path), "libwrapper.so") == 0;
  char *directory = text_directory(real_path && !is_named ? real_path : wrapper_path);
  struct settings settings = settings_read(directory, "wrapper.conf");
  free(directory);
  free(real_path);
  return settings;
}

void settings_free(struct settings *settings) {
  free(settings->launcher);
  free(settings->started_by);
  free(settings->default_wrapper);
  free(settings->error);
  *settings = (struct settings){0};
}
