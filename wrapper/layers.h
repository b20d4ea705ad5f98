#ifndef WRAPPER_LAYERS_H
#define WRAPPER_LAYERS_H

/* Builds `mpi` from `vendor`. */
__attribute__((visibility("hidden"))) void stack_layers(void);

#endif
