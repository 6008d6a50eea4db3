// Prints each method of the protocol with its parameters, one a line.
#include "server/calls.h"

#include <stdio.h>

int main(void) {
    for (size_t i = 0; cy_method_at(i); i++)
        printf("%s %s\n", cy_method_at(i)->name, cy_method_at(i)->parameters);
    return 0;
}
