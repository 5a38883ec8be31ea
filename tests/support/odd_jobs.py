"""Work that misbehaves, in a module that a worker can import."""

import os
import signal
import time


def die_on_job_two(job):
    if job.number == 2:
        os.kill(os.getpid(), signal.SIGKILL)
    return job.number


def first_waits_for_last(job):
    """Job 0 ends only once job 9 has, which takes another worker doing all the rest."""
    flag = job.deals
    if job.number == 9:
        flag.touch()
    for _ in range(6000):
        if job.number or flag.exists():
            return os.getpid()
        time.sleep(0.01)
    raise TimeoutError
