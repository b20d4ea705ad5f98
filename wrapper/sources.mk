wrapper_sources =
