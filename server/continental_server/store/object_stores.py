"""The two places that an archive can be in: a folder, and a bucket on S3. Their calls block."""

import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from obstore.exceptions import BaseError, PermissionDeniedError, UnauthenticatedError
from obstore.store import S3Store

from continental_server.runtime import disk
from continental_server.runtime.settings import StartupError

INCOMING = "incoming"  # a folder's half-written files
_WRITING_SECONDS = 1  # a write that takes longer fails when its file is deleted, and is tried again
S3_TIMEOUT = "10s"

_WRONG_REGION = "the bucket is in another region: check AWS_REGION"
_EXPIRED = "the credentials have expired: renew AWS_SESSION_TOKEN"
_WRONG_CREDENTIALS = "the credentials are wrong: check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
_DENIED = "access is denied: the credentials need s3:GetObject, s3:PutObject, s3:DeleteObject and s3:ListBucket"
# By a part of obstore's message, which quotes the bucket's answer.
_CAUSES = {
    "PermanentRedirect": _WRONG_REGION,
    "AuthorizationHeaderMalformed": _WRONG_REGION,
    "IllegalLocationConstraint": _WRONG_REGION,
    "redirect without LOCATION": _WRONG_REGION,
    "ExpiredToken": _EXPIRED,
    "TokenRefreshRequired": _EXPIRED,
    "InvalidToken": "the credentials are wrong: check AWS_SESSION_TOKEN",
    "InvalidAccessKeyId": _WRONG_CREDENTIALS,
    "SignatureDoesNotMatch": _WRONG_CREDENTIALS,
    "RequestTimeTooSkewed": "this machine's clock is too far from the bucket's",
    "NoSuchBucket": "there is no such bucket",
    "AccessDenied": _DENIED,
    "BadScheme": "its endpoint has no TLS: set AWS_ALLOW_HTTP=true",
}


class FolderStore:
    """Objects as files that only their owner can read. obstore's own never syncs, so a power cut could empty one."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, name: str) -> bytes | None:
        with suppress(FileNotFoundError):
            return (self.root / name).read_bytes()
        return None

    def write(self, name: str, data: bytes, sync: bool = True) -> None:
        """The object is never seen half written. Without `sync`, the caller must call `os.sync`."""
        path, unfinished = self.root / name, self.root / INCOMING / secrets.token_hex(8)
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in (path.parent, unfinished.parent):
            folder.mkdir(parents=True, exist_ok=True)
        try:
            with open(os.open(unfinished, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                file.write(data)
            if sync:
                disk.sync(unfinished)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
        if sync:
            for folder in path.parents[: max(2, len(Path(name).parts))]:  # an object at the top may have made the root
                disk.sync(folder)

    def delete(self, name: str) -> None:
        """With the folders that it leaves empty, but for the top one, in which others may be about to write."""
        (self.root / name).unlink(missing_ok=True)
        with suppress(OSError):
            for folder in Path(name).parents[:-2]:
                (self.root / folder).rmdir()

    def delete_abandoned(self) -> None:
        """The files that were being written when their process was killed."""
        unfinished, deadline = list((self.root / INCOMING).glob("*")), time.monotonic() + _WRITING_SECONDS
        while any(path.exists() for path in unfinished) and time.monotonic() < deadline:
            time.sleep(0.02)
        for path in unfinished:
            path.unlink(missing_ok=True)

    def names(self, prefix: str) -> Iterator[str]:
        """At least those that are there from the first to the last step."""
        for parent, _, files in os.walk(self.root / prefix, onerror=_raise_unless_gone, followlinks=True):
            yield from (f"{os.path.relpath(parent, self.root)}/{file}" for file in files)


class BucketStore:
    """Fails with an `OSError`, as a folder does, whose `strerror` gives the cause and names no object."""

    def __init__(self, url: str) -> None:
        """The endpoint, the region and the credentials come from the usual AWS_ variables."""
        if "@" in url or "?" in url:
            raise StartupError("--archive takes s3://BUCKET[/PREFIX] alone: give all else in the AWS_ variables")
        # To pass this in `client_options` would turn off AWS_ALLOW_HTTP and its like.
        if (timeout := os.environ.setdefault("AWS_TIMEOUT", S3_TIMEOUT).strip()).isdecimal():
            os.environ["AWS_TIMEOUT"] = f"{timeout}s"
        try:
            self._bucket = S3Store.from_url(
                url,
                disable_bulk_delete=True,  # some providers lack it
                retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=5)},
            )
        except (BaseError, ValueError) as error:
            raise StartupError(f"cannot use --archive {url}: {str(error).splitlines()[0]}") from None

    def read(self, name: str) -> bytes | None:
        with _explained(), suppress(FileNotFoundError):
            return bytes(self._bucket.get(name).bytes())
        return None

    def write(self, name: str, data: bytes, sync: bool = True) -> None:
        with _explained():
            self._bucket.put(name, data)

    def delete(self, name: str) -> None:
        with _explained(), suppress(FileNotFoundError):
            self._bucket.delete(name)

    def names(self, prefix: str) -> Iterator[str]:
        with _explained():
            yield from (entry["path"] for page in self._bucket.list(prefix) for entry in page)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (BaseError, OSError) as error:
        said = str(error)
        cause = next((cause for sign, cause in _CAUSES.items() if sign in said), None)
        if cause == _DENIED or (not cause and isinstance(error, PermissionDeniedError | UnauthenticatedError)):
            raise PermissionError(0, _DENIED) from None
        if not cause and re.search("timed out|TimedOut", said):
            raise TimeoutError(0, f"it does not answer within AWS_TIMEOUT, {os.environ['AWS_TIMEOUT']}") from None
        answer = re.search(r"<Code>(\w{1,50})</Code>", said) or re.search(r"status code: (\d{3})", said)
        otherwise = f"it answers {answer[1]}" if answer else "it cannot be reached: check AWS_ENDPOINT_URL"
        raise OSError(0, cause or otherwise) from None


def _raise_unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error
