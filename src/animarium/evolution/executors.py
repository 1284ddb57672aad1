"""Work runs in this process, in a pool or on a Dask cluster, behind one interface."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from typing import Any, cast

from animarium.core.errors import AnimariumError, InputError, RunError
from animarium.core.system import deaf_to_ctrl_c
from animarium.core.user_modules import folders_in_use, use_folders

CONNECT_SECONDS = 5


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: Callable[[], int]
    """This says how many pieces can run at once. A cluster's count changes as its jobs do."""


class InlineExecutor(Executor):
    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


def result_of(future: Future[Any]) -> Any:
    """Return a future's result, or put the loss of workers or scheduler in plain words."""
    try:
        return future.result()
    except AnimariumError:
        raise
    except Exception as error:
        raise RunError(f"the workers failed: {type(error).__name__}: {error}") from None


def _serve(folders: list[str]) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    use_folders(folders)

    def watch() -> None:
        cast(BaseProcess, multiprocessing.parent_process()).join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def open_workers(workers: int = 1, cluster: str | None = None) -> Iterator[Workers]:
    if not 1 <= workers <= 1024:
        raise InputError(f"--workers: found {workers}; should be from 1 to 1024")
    if cluster is not None and workers != 1:
        raise InputError("give either --workers or --cluster, not both")
    if cluster is not None:
        with _cluster(cluster) as connected:
            yield connected
    elif workers == 1:
        yield Workers(InlineExecutor(), lambda: 1)
    else:
        with _pool(workers) as executor:
            yield Workers(executor, lambda: workers)


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    # Forking would copy the locks of whatever threads the caller has.
    context, others = multiprocessing.get_context("spawn"), set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(workers, context, _serve, (folders_in_use(),))
    try:
        with deaf_to_ctrl_c():
            for _ in range(workers):  # start them now, deaf until they can ignore it
                executor.submit(int)
        yield executor
    except BaseException:
        for child in set(multiprocessing.active_children()) - others:
            child.kill()
        raise
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--cluster needs Dask: pip install "dask[distributed]"') from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its failures reach us as errors
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError) as error:
        raise InputError(f"--cluster {address}: {error}; expected tcp://HOST:PORT") from None
    except OSError:
        raise RunError(
            f"--cluster {address}: no Dask scheduler answered within {CONNECT_SECONDS} s"
        ) from None
    threads, counted_at = 0, 0.0

    def count() -> int:
        nonlocal threads, counted_at
        if time.monotonic() - counted_at > 2:
            try:
                threads, counted_at = sum(client.nthreads().values()), time.monotonic()
            except Exception:
                raise RunError(f"--cluster {address}: the scheduler has gone") from None
        return threads

    with client:
        yield Workers(client.get_executor(pure=False), count)
