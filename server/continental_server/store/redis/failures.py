"""Redis's failures, in words for an operator. An answer to a login is never quoted: it may hold the password."""

import errno
import logging
import os
import ssl

from redis import exceptions
from redis.asyncio.sentinel import MasterNotFoundError

from continental_server.runtime.tasks import Transient
from continental_server.store.redis.url import Endpoint

CLOSED = "the connection was closed"
NOT_REDIS = "what answers there is not Redis"
NO_ANSWER = "no answer"

# By a piece of the original text, in lower case.
_MEANINGS = {
    "invalid username-password": "the password or the user is wrong",
    "authentication required": "it asks for a password, and the URL has none for it",
    "called without any password": "it has no password: take the password out of the URL",
    "max number of clients": "it has too many clients",
    "protected mode": "it is in protected mode: give it a password",
    "db index is out of range": "the DB index is out of range",
    "not allowed in cluster mode": "a Cluster has only database 0",
    "certificate verify failed": "its certificate is refused: check the host's name and `ssl_ca_certs`",
    "slots are not covered": "the cluster has slots that no server holds",
    f"error {errno.ECONNREFUSED} connecting": "Connection refused",
    "timeouterror": NO_ANSWER,
    "closed by": CLOSED,
}

# redis-py's own log lines quote those answers, and tell nothing that ours do not.
logging.getLogger("redis").setLevel(logging.CRITICAL)


class Unavailable(Transient):
    """Redis did not carry out a command, or may not have. A callback gets this in place of the reply."""


class ReplyError(Unavailable):
    """Redis answered with an error. The text starts with the error's code, such as OOM, and quotes no arguments."""

    def __init__(self, text: str) -> None:
        super().__init__(text.partition(", with args")[0])
        self.code = text.partition(" ")[0]


class Loading(Unavailable):
    """Redis is reading its files, and will be ready."""


class LoginRefused(Unavailable):
    """Redis does not accept the user or the password."""


class Forbidden(Unavailable):
    """The user's ACL rule lacks something that connecting needs."""


def failure_at(where: Endpoint | str, error: BaseException, logged_in: bool = False) -> Unavailable:
    """Why a connection could not be made, or was lost. Only once `logged_in` may what Redis said be quoted."""
    root = _root_cause(error)
    if isinstance(root, exceptions.BusyLoadingError):
        return Loading(f"{where}: it is loading its data")
    code = root.code if isinstance(root, ReplyError) else getattr(root, "status_code", None)
    if code == "NOPERM":
        return Forbidden(f"{where}: the user's ACL rule forbids a command")
    kind = LoginRefused if code in ("WRONGPASS", "NOAUTH") or "without any password" in str(root) else Unavailable
    return kind(f"{where}: {_explain(root, logged_in)}")


def _root_cause(error: BaseException) -> BaseException:
    """redis-py wraps an error in others, and the Cluster client in ones that say something else."""
    while isinstance(error, exceptions.ConnectionError | exceptions.RedisClusterException):
        inner = error.__cause__ or (isinstance(error, exceptions.RedisClusterException) and error.__context__)
        if not inner:
            break
        error = inner
    return error


def _explain(error: BaseException, logged_in: bool) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is refused ({error.verify_message}): check the host's name and `ssl_ca_certs`"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed ({error.reason})"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno) if error.errno > 0 else str(error.strerror)
    if isinstance(error, TimeoutError | exceptions.TimeoutError):
        return NO_ANSWER
    if isinstance(error, exceptions.InvalidResponse):
        return NOT_REDIS
    meaning = next((meaning for piece, meaning in _MEANINGS.items() if piece in str(error).lower()), None)
    if isinstance(error, MasterNotFoundError):  # its text lists what each sentinel said
        return f"no sentinel names the master: {meaning or 'none knows the service, or its master is down'}"
    if meaning:
        return meaning
    if isinstance(error, ReplyError | exceptions.ResponseError | exceptions.AuthenticationError):
        return str(error) if logged_in else "it refuses to take a password, or another part of the login"
    if isinstance(error, OSError | exceptions.ConnectionError):
        return CLOSED
    return f"redis-py failed with {type(error).__name__}"
