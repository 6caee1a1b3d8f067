// Stands in for Microsoft's header, which only Visual Studio has.
#include <stddef.h>

int abs(int number);
void *calloc(size_t count, size_t size);
void free(void *memory);
