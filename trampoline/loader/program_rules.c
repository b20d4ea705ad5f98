#include "program_rules.h"

static _Atomic int world_first;

void mpitrampoline_prefer_world_handler(void) { world_first = 1; }
int mpitrampoline_prefers_world_handler(void) { return world_first; }
