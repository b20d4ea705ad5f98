#include "library.h"

union table tables[2];
bool is_direct;
