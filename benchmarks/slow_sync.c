/* Preloaded into Redis: makes each sync last at least SYNC_NANOSECONDS, and counts syncs and their time. */

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static const int64_t SECOND = 1000000000;
static int64_t least;
static struct { _Atomic int64_t syncs, nanoseconds; } *totals;

__attribute__((constructor)) static void start(void) {
    int file = open(getenv("SYNC_TOTALS"), O_RDWR);
    totals = mmap(NULL, sizeof *totals, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (totals == MAP_FAILED) abort();
    close(file);
    least = atoll(getenv("SYNC_NANOSECONDS"));
}

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static int slowly(long call, int file) {
    int64_t began = now();
    int result = syscall(call, file), error = errno;
    struct timespec end = {(began + least) / SECOND, (began + least) % SECOND};
    while (least && clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL) == EINTR) {}
    totals->syncs += 1;
    totals->nanoseconds += now() - began;
    errno = error;
    return result;
}

int fsync(int file) { return slowly(SYS_fsync, file); }
int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
