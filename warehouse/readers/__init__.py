"""One module for each file format, in a package for each kind of measurement."""
