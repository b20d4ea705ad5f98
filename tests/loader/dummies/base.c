/* A library that the vendor links. */
#include "dummies.h"

int layer(void) { return BASE; }
