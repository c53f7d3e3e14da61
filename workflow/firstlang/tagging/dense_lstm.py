"""Run LSTMs over sequences of unequal length with PyTorch's fused CPU kernel, which packed sequences never reach."""

from typing import Any

import torch
from torch.nn.utils.rnn import PackedSequence


def densify(model: Any) -> None:
    """Speed up a model's one-layer LSTMs. It must give them packed sequences, and not use their final states."""
    for parent in list(model.modules()):
        for name, module in list(parent.named_children()):
            if isinstance(module, torch.nn.LSTM) and module.num_layers == 1 and module.weight_ih_l0.is_cpu:
                setattr(parent, name, DenseLSTM(module))


class DenseLSTM(torch.nn.Module):  # type: ignore[misc]
    """Runs each direction on its own, with the padding after the sequence, where it cannot change the result."""

    def __init__(self, lstm: Any) -> None:
        super().__init__()
        weights, self.size, self.directions = lstm.state_dict(), lstm.hidden_size, []
        for suffix in ("", "_reverse")[: 1 + lstm.bidirectional]:
            direction = torch.nn.LSTM(lstm.input_size, lstm.hidden_size, bias=lstm.bias)
            direction.load_state_dict({name: weights[name + suffix] for name in direction.state_dict()})
            self.directions.append(direction.eval())

    def forward(self, packed: Any, initial: Any = None) -> tuple[Any, Any]:
        steps, rows = len(packed.batch_sizes), int(packed.batch_sizes[0])
        if initial is None:
            initial = (torch.zeros(len(self.directions), rows, self.size),) * 2
        filled = torch.arange(rows) < packed.batch_sizes[:, None]  # (steps, rows)
        step, row = filled.nonzero().T
        # Where each element of the packed data goes in a (steps × rows) grid, read forward and backward.
        forward, backward = step * rows + row, (filled.sum(0)[row] - 1 - step) * rows + row
        dense = packed.data.new_zeros(steps * rows, packed.data.shape[1])
        outputs = []
        for number, (direction, places) in enumerate(zip(self.directions, (forward, backward), strict=False)):
            inputs = dense.index_copy_(0, places, packed.data).view(steps, rows, -1)
            output, _ = direction(inputs, tuple(state[number : number + 1] for state in initial))
            outputs.append(output.view(-1, self.size).index_select(0, places))
        return PackedSequence(torch.cat(outputs, 1), packed.batch_sizes), initial
