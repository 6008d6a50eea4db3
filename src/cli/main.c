#include "cli/cli_main.h"

int main(int argc, char **argv) {
    return cy_cli_main(argc, argv, NULL);
}
