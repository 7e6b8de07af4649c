import os
import signal
import time
from concurrent.futures import BrokenExecutor
from functools import partial

import pytest

from pubthemes.errors import InputError, UsageError
from pubthemes.parallel import Workers


@pytest.mark.parametrize("jobs", [1, 2])
def test_outcomes_keep_the_order_of_the_items(jobs):
    workers = Workers(jobs)
    items = list(range(0, -30, -1))
    assert (
        list(workers.processes(abs, items)) == list(workers.threads(abs, items)) == list(range(30))
    )


def in_processes(workers, work):
    return [workers.aside(work)()]


def test_only_work_that_is_worth_it_gets_another_process():
    assert set(in_processes(Workers(2).at_most(1), os.getpid)) == {os.getpid()}
    assert set(in_processes(Workers(1).at_most(9), os.getpid)) == {os.getpid()}
    assert os.getpid() not in in_processes(Workers(2).at_most(9), os.getpid)


def test_an_error_in_another_process_keeps_its_kind():
    def fail():
        raise InputError("no")

    with pytest.raises(InputError):
        in_processes(Workers(2), fail)


def test_no_workers_is_a_usage_error():
    with pytest.raises(UsageError):
        Workers(0)


@pytest.mark.skipif(not hasattr(signal, "pthread_sigmask"), reason="Windows has no signal masks.")
def test_ctrl_c_reaches_this_process_and_no_helper():
    blocked = partial(signal.pthread_sigmask, signal.SIG_BLOCK, ())
    assert all(signal.SIGINT in mask for mask in in_processes(Workers(2), blocked))
    assert signal.SIGINT not in blocked()


def test_every_thread_and_every_stage_shares_the_same_helpers():
    def slow_pid(_):
        time.sleep(0.02)
        return os.getpid()

    workers = Workers(3)
    pids = {workers.aside(os.getpid)()}
    for _ in range(2):
        pids |= set(workers.processes(slow_pid, range(12)))
    assert len(pids - {os.getpid()}) == 2


def test_a_helper_that_was_killed_is_replaced():
    with pytest.raises(BrokenExecutor):
        Workers(2).aside(os._exit, 1)()
    assert Workers(2).aside(abs, -1)() == 1
