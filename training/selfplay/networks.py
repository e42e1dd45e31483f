"""The two networks in torch. solver/advice/engine/networks.py runs them without it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from solver.advice.engine import opponent_model as o
from solver.advice.engine.outcomes import MARGINS, SUPPORT_POINTS
from solver.advice.engine.value_inputs import MOVE_INPUTS, POSITION_INPUTS
from training.device import HALF, half_precision

_ROWS_ROUNDED_TO = 256


def _padded(rows: Tensor) -> Tensor:
    """Add rows of zeros. A CPU compiles each half-precision product anew for every new size."""
    padded = rows.new_zeros(len(rows) + -len(rows) % _ROWS_ROUNDED_TO, *rows.shape[1:], dtype=HALF)
    padded[: len(rows)] = rows
    return padded


class _Block(nn.Module):
    """Pools the suits into the table's features, and passes those back to each suit."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.pool = nn.Linear(2 * width, width)
        self.broadcast = nn.Linear(width, width)
        self.suit = nn.Linear(width, width, bias=False)

    def forward(self, suits: Tensor, table: Tensor) -> tuple[Tensor, Tensor]:
        """Run the network on a batch."""
        table = self.pool(torch.cat([suits.mean(1), table], 1)).relu()
        return suits + (self.suit(suits) + self.broadcast(table)[:, None]).relu(), table


class OpponentModel(nn.Module):
    """Gives logits for each card and for the whole hand. All four suits share their weights."""

    def __init__(self, width: int, blocks: int) -> None:
        super().__init__()
        self.suit = nn.Linear(o.SUIT_INPUTS, width, bias=False)
        self.table = nn.Linear(o.TABLE_INPUTS, width)
        self.blocks = nn.ModuleList(_Block(width) for _ in range(blocks))
        self.cards_out = nn.Linear(width, o.CARD_OUTPUTS * o.RANKS)
        self.hand_out = nn.Linear(width, o.HAND_OUTPUTS)

    def forward(self, suits: Tensor, table: Tensor) -> tuple[Tensor, Tensor]:
        """Run the network on a batch."""
        count = len(table)
        with half_precision():
            table = self.table(_padded(table))
            suits, table = (self.suit(_padded(suits)) + table[:, None]).relu_(), table.relu()
            for block in self.blocks:
                suits, table = block(suits, table)
            return self.cards_out(suits)[:count].float(), self.hand_out(table)[:count].float()


class ValueNetwork(nn.Module):
    """Gives log chances: of each support point, and of each deadwood that a knock meets."""

    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        inputs = POSITION_INPUTS + MOVE_INPUTS, *widths
        self.hidden = nn.ModuleList(map(nn.Linear, inputs, widths))
        self.playing_on_out = nn.Linear(widths[-1], SUPPORT_POINTS)
        self.defence_out = nn.Linear(widths[-1], MARGINS)

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Run the network on a batch."""
        count, rows = len(rows), _padded(rows)
        with half_precision():
            for layer in self.hidden:
                rows = layer(rows).relu_()
        rows = rows[:count].float()  # two moves may differ by less than half precision can show
        return self.playing_on_out(rows).log_softmax(1), self.defence_out(rows).log_softmax(1)


class Networks(nn.Module):
    """Both networks, which are saved in one file."""

    def __init__(
        self, width: int = 256, blocks: int = 2, value_widths: Sequence[int] = (512, 256, 256)
    ) -> None:
        super().__init__()
        self.opponent, self.value = OpponentModel(width, blocks), ValueNetwork(value_widths)

    def save(self, file: Path) -> None:
        """Write the weights as half-precision arrays. A run that is stopped leaves a whole file."""
        arrays = {name: t.cpu().numpy().astype(np.float16) for name, t in self.state_dict().items()}
        np.savez_compressed(partial := file.with_suffix(".partial.npz"), **arrays)
        partial.replace(file)

    @staticmethod
    def load(file: Path) -> "Networks":
        """Return the networks that `save` wrote, in whatever sizes they have."""
        weights = {name: torch.tensor(array) for name, array in np.load(file).items()}
        blocks = sum(name.endswith("pool.bias") for name in weights)
        layers = sum(name.startswith("value.hidden") for name in weights) // 2
        widths = [len(weights[f"value.hidden.{layer}.bias"]) for layer in range(layers)]
        networks = Networks(len(weights["opponent.table.bias"]), blocks, widths)
        networks.load_state_dict(weights)
        return networks
