// Stands in for Microsoft's C library. Objects that use floats refer to this.
int _fltused;
