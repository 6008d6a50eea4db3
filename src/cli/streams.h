// Standard input and output, as the channel of a protocol.
#ifndef CY_CLI_STREAMS_H
#define CY_CLI_STREAMS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct cy_streams {
    FILE *output;
} cy_streams;

// From now on, whatever else prints to standard output, as a script may, goes to standard error.
bool cy_streams_open(cy_streams *streams);
// False if anything could not be written.
bool cy_streams_close(cy_streams *streams);
// Takes what has come, waiting at most that long. False at the end of the input.
bool cy_streams_read(char *block, size_t room, int milliseconds, size_t *size);
bool cy_streams_write_line(cy_streams *streams, const char *chars, size_t length);

#endif
