"""Time hmmlearn on a file of jobs. The protocol is in main.go and job.go."""

import json
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypedDict

import numpy
from hmmlearn import hmm

LEAST_BATCHES = 3
LEAST_SECONDS = 0.4
BATCH_SECONDS = 0.015


class Job(TypedDict):
    algorithm: str
    initial: list[float]
    transition: list[list[float]]
    emission: list[list[float]]
    observations: list[int]


class Result(TypedDict):
    library: str
    seconds: float
    answer: list[float]


def prepare(job: Job) -> Callable[[], Any]:
    """Return the call to time, with its input already in hmmlearn's form."""
    observations = numpy.array(job["observations"]).reshape(-1, 1)
    entries = [
        numpy.array(e) for e in (job["initial"], job["transition"], job["emission"])
    ]
    model = hmm.CategoricalHMM(
        n_components=len(job["initial"]),
        n_features=len(job["emission"][0]),
        implementation="scaling",
        init_params="",
        n_iter=1,
    )
    model.startprob_, model.transmat_, model.emissionprob_ = entries

    def baum_welch() -> Any:
        model.startprob_, model.transmat_, model.emissionprob_ = entries
        model.fit(observations)
        return numpy.concatenate(
            [model.startprob_, model.transmat_, model.emissionprob_], axis=None
        )

    calls: dict[str, Callable[[], Any]] = {
        "likelihood": lambda: model.score(observations),
        "posterior": lambda: model.predict_proba(observations)[::1000],
        "Viterbi": lambda: model.decode(observations)[0],
        "Baum-Welch": baum_welch,
    }
    return calls[job["algorithm"]]


def measure(job: Job) -> Result:
    call = prepare(job)
    times: list[float] = []
    began = time.perf_counter()
    while len(times) < LEAST_BATCHES or time.perf_counter() - began < LEAST_SECONDS:
        calls, start = 0, time.perf_counter()
        while time.perf_counter() - start < BATCH_SECONDS:
            answer = call()
            calls += 1
        times.append((time.perf_counter() - start) / calls)
    return {
        "library": f"hmmlearn {version('hmmlearn')}",
        "seconds": min(times),
        "answer": numpy.ravel(answer).tolist(),
    }


if __name__ == "__main__":
    jobs: list[Job] = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    json.dump([measure(job) for job in jobs], sys.stdout)
