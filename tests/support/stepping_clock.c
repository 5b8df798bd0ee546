/* Preloaded into Redis: shifts its wall clock by the nanoseconds in the file CLOCK_OFFSET_FILE, as they change. */

#define _GNU_SOURCE
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static const int64_t SECOND = 1000000000;
static const volatile int64_t *offset;

__attribute__((constructor)) static void start(void) {
    int file = open(getenv("CLOCK_OFFSET_FILE"), O_RDONLY);
    void *mapped = mmap(NULL, sizeof *offset, PROT_READ, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED) abort();
    close(file);
    offset = mapped;
}

static int64_t shifted(void) {
    struct timespec real;
    syscall(SYS_clock_gettime, CLOCK_REALTIME, &real);
    /* The allocator asks for the time before `start` has run. */
    return real.tv_sec * SECOND + real.tv_nsec + (offset ? *offset : 0);
}

int gettimeofday(struct timeval *restrict result, void *restrict zone) {
    int64_t now = shifted();
    *result = (struct timeval){now / SECOND, now % SECOND / 1000};
    return 0;
}

time_t time(time_t *result) {
    time_t now = shifted() / SECOND;
    if (result) *result = now;
    return now;
}
