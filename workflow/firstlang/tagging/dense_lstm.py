"""Run LSTMs over sequences of unequal length with PyTorch's fused CPU kernel, which packed sequences never reach."""

from typing import Any

import torch
from torch.nn.utils.rnn import PackedSequence


def densify(model: Any) -> None:
    """Speed up a model's one-layer LSTMs. It must give them packed sequences, and not use their final states."""
    for module in model.modules():
        if isinstance(module, torch.nn.LSTM) and module.num_layers == 1 and module.weight_ih_l0.is_cpu:
            module.forward = DenseLSTM(module)


class DenseLSTM:
    """Runs each direction on its own, with the padding after the sequence, where it cannot change the result."""

    def __init__(self, lstm: Any) -> None:
        self.weights, self.size, self.has_bias = lstm.all_weights, lstm.hidden_size, lstm.bias

    def __call__(self, packed: Any, initial: Any = None) -> tuple[Any, Any]:
        steps, rows = len(packed.batch_sizes), int(packed.batch_sizes[0])
        if initial is None:
            initial = (torch.zeros(len(self.weights), rows, self.size),) * 2
        filled = torch.arange(rows) < packed.batch_sizes[:, None]
        step, row = filled.nonzero().T
        forward, backward = step * rows + row, (filled.sum(0)[row] - 1 - step) * rows + row
        dense = packed.data.new_zeros(steps * rows, packed.data.shape[1])
        outputs = []
        for direction, (weights, places) in enumerate(zip(self.weights, (forward, backward), strict=False)):
            inputs = dense.index_copy_(0, places, packed.data).view(steps, rows, -1)
            states = [state[direction : direction + 1] for state in initial]
            # One layer, no dropout, not training, one direction, time first.
            output, _, _ = torch.lstm(inputs, states, weights, self.has_bias, 1, 0.0, False, False, False)
            outputs.append(output.view(-1, self.size).index_select(0, places))
        return PackedSequence(torch.cat(outputs, 1), packed.batch_sizes), initial
