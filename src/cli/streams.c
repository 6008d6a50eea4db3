#define _XOPEN_SOURCE 700

#include "cli/streams.h"

#include <errno.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

// Only a pipe can be asked. Reading a file never waits.
static bool has_input(int milliseconds) {
    DWORD waiting = 0;
    for (; PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, &waiting, NULL) && !waiting; Sleep(1))
        if (milliseconds-- <= 0)
            return false;
    return true;
}
#else
#include <poll.h>
#include <unistd.h>

static bool has_input(int milliseconds) {
    return poll(&(struct pollfd){.fd = 0, .events = POLLIN}, 1, milliseconds) > 0;
}
#endif

bool cy_streams_open(cy_streams *streams) {
    int copy = dup(fileno(stdout));
    streams->output = copy < 0 ? NULL : fdopen(copy, "wb");
    return streams->output && dup2(fileno(stderr), fileno(stdout)) >= 0;
}

bool cy_streams_close(cy_streams *streams) {
    bool is_sound = !ferror(streams->output);
    return fclose(streams->output) == 0 && is_sound;
}

bool cy_streams_read(char *block, size_t room, int milliseconds, size_t *size) {
    *size = 0;
    if (!has_input(milliseconds))
        return true;
    long count = read(0, block, (unsigned)room);
    *size = count > 0 ? (size_t)count : 0;
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

bool cy_streams_write_line(cy_streams *streams, const char *chars, size_t length) {
    FILE *output = streams->output;
    return fwrite(chars, 1, length, output) == length && fputc('\n', output) != EOF && fflush(output) == 0;
}
