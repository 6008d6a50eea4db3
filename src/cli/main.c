#include <stdio.h>

int main(void) {
    puts("cyano " CY_VERSION);
    return 0;
}
