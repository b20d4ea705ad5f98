/* What the parser checks beyond the form of a single line. */
#ifndef GENERATOR_CHECK_H
#define GENERATOR_CHECK_H

#include "model.h"

extern const char *checked_path;

void check_constant(const struct model *model, const struct group *group,
                    const struct constant *constant);
void check_parameters(const struct function *f);
void check_functions(const struct model *model);

#endif
