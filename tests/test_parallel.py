import os
import signal

import pytest

from pubthemes.errors import InputError, UsageError
from pubthemes.parallel import Workers


@pytest.mark.parametrize("jobs", [1, 2])
def test_outcomes_keep_the_order_of_the_items(jobs):
    workers = Workers(jobs).with_processes(5)
    items = list(range(0, -30, -1))
    assert (
        list(workers.processes(abs, items)) == list(workers.threads(abs, items)) == list(range(30))
    )


def test_only_work_that_is_worth_it_gets_another_process():
    assert Workers(2).with_processes(1).aside(os.getpid)() == os.getpid()
    assert Workers(1).with_processes(9).aside(os.getpid)() == os.getpid()
    assert Workers(2).with_processes(9).aside(os.getpid)() != os.getpid()


def test_an_error_in_another_process_keeps_its_kind():
    def fail():
        raise InputError("no")

    with pytest.raises(InputError):
        Workers(2).with_processes(2).aside(fail)()


def test_no_workers_is_a_usage_error():
    with pytest.raises(UsageError):
        Workers(0)


@pytest.mark.skipif(not hasattr(signal, "pthread_sigmask"), reason="Windows has no signal masks.")
def test_ctrl_c_reaches_this_process_and_no_helper():
    ask = (signal.pthread_sigmask, signal.SIG_BLOCK, ())
    assert signal.SIGINT in Workers(2, helpers=1).aside(*ask)()
    assert signal.SIGINT not in Workers(1).aside(*ask)()
