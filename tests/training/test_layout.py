"""The samples and targets that the layout network learns from."""

import numpy as np
import pytest

from ginlens import api
from tests.support import KNOCK
from tests.vision.corners import FAN, IN_FAN, fan, index
from training.vision.layout.samples import Sample, read_samples, write_samples
from training.vision.layout.targets import targets_of
from vision.io.picture import Picture
from vision.models.layout import Missing, Zone, forward, weights
from vision.photo.evidence import Evidence
from vision.photo.features import Nodes, graph_of
from vision.photo.interpretation import interpret
from vision.photo.scanner import Scan


@pytest.fixture(scope="module")
def evidence():
    scan = Scan(api.scanner(None), Picture(KNOCK))
    scan.search()
    return scan.evidence()


def test_a_saved_sample_replays_as_the_photo_was_read(evidence, tmp_path):
    write_samples(tmp_path / "samples", [Sample({"cards": []}, [evidence])])
    [sample] = read_samples(tmp_path / "samples")
    before, after = interpret(evidence), interpret(sample.stages[0])
    assert (after.hand, len(after.hand)) == (before.hand, 11)
    assert after.hand_chance == pytest.approx(before.hand_chance, abs=0.02)


def test_torch_and_numpy_run_the_same_network_and_padding_changes_nothing(evidence):
    torch = pytest.importorskip("torch")
    graph = graph_of(Nodes.of(evidence), evidence)
    padded = graph._make(torch.from_numpy(np.concatenate([part, part], axis=1)) for part in graph)
    padded.mask[:, graph.mask.size :] = 0
    ours = forward(weights(), graph, np)
    theirs = forward({name: torch.from_numpy(w) for name, w in weights().items()}, padded, torch)
    assert np.allclose(theirs.zones[-1][:, :, : graph.mask.size], ours.zones[-1], atol=0.01)
    assert np.allclose(theirs.missing, ours.missing, atol=0.01)


def test_a_card_with_no_candidate_is_missing_beside_its_neighbour_and_a_stray_is_no_card():
    corners = fan(FAN)
    placed = [
        {"card": name, "zone": "hand", "group": 0, "outline": corner.outline}
        | {"indices": [[*corner.points.ravel(), 1, 1]], "pixels": 900}
        for name, corner in zip(FAN, corners, strict=True)
    ]
    found = Evidence((900, 900), [*corners[1:], index("JD", 500, 500, IN_FAN, clearness=2)])
    nodes = Nodes.of(found)
    targets = targets_of(nodes, found, {"layout": "fan", "placed": placed, "backs": []})
    assert targets.zones.tolist() == [Zone.HAND] * 9 + [Zone.NONE]
    [[node, where]] = np.argwhere(targets.missing_at)
    assert (nodes.leads[node].best, where) == (corners[1].best, Missing.BEFORE)
    assert targets.missing.tolist() == [1, 0]
    assert targets.beneath[0] == 0  # its index shows, so the occlusion classifier would not tell
    placed[0]["indices"][0][4] = 0
    label = {"layout": "fan", "placed": placed, "backs": [], "size": (900, 900)}
    assert targets_of(nodes, found, label).beneath[0] == 1
