"""Runs each fuzzer briefly. `python -m tests.fuzzing` runs them at length."""

import pytest

from tests.fuzzing.campaign import Campaign, Target
from tests.fuzzing.families import FAMILIES, targets_of

INPUTS = 25
MAX_INPUT_LENGTH = 5000


def tried(target):
    campaign = Campaign(target, seed=0)
    for _ in range(INPUTS):
        campaign.attempt(campaign.next_input()[:MAX_INPUT_LENGTH])
    return campaign


@pytest.mark.parametrize("family", FAMILIES)
def test_a_parser_reads_its_samples_and_survives_their_mutation(family, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for target in targets_of(family):
        for sample in target.samples:
            target.read(sample)
        assert list(tried(target).faults.values()) == [], target.name


def test_an_error_that_is_not_our_own_is_a_fault():
    (fault,) = tried(Target("careless", [b"12"], int)).faults.values()
    assert "ValueError" in fault.trace
