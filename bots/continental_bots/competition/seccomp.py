"""The sandbox's filter of system calls, as the classic BPF program that bubblewrap takes."""

import errno
import struct

# By machine: the kernel's name for it, and its column in the table of calls.
MACHINES = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}
_REFUSED = {
    # Memory that belongs to no process or folder, so that no limit would count it.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    "io_uring_setup": (425, 425),
    # The organiser's keys, and ways to watch others.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "inotify_init": (253, 26),
    "inotify_init1": (294, 26),
    "fanotify_init": (300, 262),
    "perf_event_open": (298, 241),
    "bpf": (321, 280),
    "ptrace": (101, 117),
}
# Two entries could signal by locking a file of the system. Libraries need locks to succeed, so they do nothing.
_FLOCK, _FCNTL = (73, 32), (72, 25)
_LOCK_COMMANDS = (6, 7, 37, 38, 1024)  # F_SETLK, F_SETLKW, their two OFD forms, and F_SETLEASE
_FIRST_X32_CALL = 0x40000000

_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_CALL, _MACHINE, _SECOND_ARGUMENT = 0, 4, 24  # offsets in `seccomp_data`
_ALLOW, _SKIP, _REFUSE = 0x7FFF0000, 0x50000, 0x50000 | errno.ENOSYS


def program(machine: str) -> bytes:
    name, column = MACHINES[machine]

    def step(operation: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
        return struct.pack("HBBI", operation, if_true, if_false, value)

    def when(test: int, value: int, result: int) -> bytes:
        return step(test, value, if_false=1) + step(_RETURN, result)

    def unless_equal(value: int, result: int) -> bytes:
        return step(_IF_EQUAL, value, if_true=1) + step(_RETURN, result)

    return b"".join(
        [
            step(_LOAD, _MACHINE),
            unless_equal(name, _REFUSE),
            step(_LOAD, _CALL),
            when(_IF_AT_LEAST, _FIRST_X32_CALL, _REFUSE),
            *(when(_IF_EQUAL, numbers[column], _REFUSE) for numbers in _REFUSED.values()),
            when(_IF_EQUAL, _FLOCK[column], _SKIP),
            unless_equal(_FCNTL[column], _ALLOW),
            step(_LOAD, _SECOND_ARGUMENT),
            *(when(_IF_EQUAL, command, _SKIP) for command in _LOCK_COMMANDS),
            step(_RETURN, _ALLOW),
        ]
    )
