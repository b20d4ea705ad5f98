#include "library.h"

union table abi;
