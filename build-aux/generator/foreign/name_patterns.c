/* Names with {a,b} in them. */
#include "foreign.h"

#include <stdio.h>
#include <string.h>

void print_exports(const char *pattern, const char *definition) {
  const char *open = strchr(pattern, '{');
  if (!open) {
    printf("EXPORT_AS(%s, %s);\n", pattern, definition);
    return;
  }
  const char *close = strchr(open, '}');
  for (const char *choice = open + 1; choice <= close; choice += strcspn(choice, ",}") + 1)
    print_exports(formatted("%.*s%.*s%s", (int)(open - pattern), pattern,
                            (int)strcspn(choice, ",}"), choice, close + 1),
                  definition);
}
