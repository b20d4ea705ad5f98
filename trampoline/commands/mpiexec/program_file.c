#include "program_file.h"

#include "command_line.h"
#include "text_file.h"
#include "words.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

/* Both launchers split a line at blanks, and know no quotes. */
static void add_programs(const char *path, struct words *output) {
  struct text_file file = text_file_read(path, "file of programs");
  if (file.error) errx(EXIT_FAILURE, "%s", file.error);
  bool is_first = true;
  for (char *rest = file.text, *line = NULL; (line = strsep(&rest, "\n"));) {
    struct words words = {0};
    line[strcspn(line, "#")] = '\0';
    for (char *word = NULL; (word = strsep(&line, " \t"));)
      if (*word) words_add(&words, "%s", word);
    if (words.count == 0) continue;
    if (!is_first) words_add(output, ":");
    for (size_t i = 0; i < words.count; i++) words_add(output, "%s", words.items[i]);
    /* A line for Hydra may have only options, which count for all. */
    const struct command_line parsed = command_line_parse(words.items);
    const enum meaning last = parsed.arguments[parsed.count - 1].meaning;
    is_first = last != MEANS_PROGRAM && last != MEANS_UNKNOWN;
    free(parsed.arguments);
  }
  free(file.text);
}

char **with_program_file(char **words) {
  const struct command_line line = command_line_parse(words);
  struct words output = {0};
  const char *path = NULL;
  FOR_ARGUMENTS(at, &line) {
    if (at->meaning == MEANS_PROGRAM_FILE)
      path = at->value;
    else
      for (size_t i = 0; i < at->word_count; i++) words_add(&output, "%s", at->words[i]);
  }
  if (path) add_programs(path, &output);
  free(line.arguments);
  return output.items ? output.items : words;
}
