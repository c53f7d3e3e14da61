"""Find a query's matches with array operations, from its last token back to its first.

As in CQP, a match is the shortest from where it starts, and one that lies inside an earlier one is dropped.
"""

from typing import NamedTuple

import numpy as np

from firstlang.arrays import Array, run_starts
from firstlang.linguistics.queries.index import Index
from firstlang.linguistics.queries.nodes import Edge, Group, Query, Repeat, Token


class Matches(NamedTuple):
    starts: Array  # ascending
    ends: Array  # each just past its last token


def find(query: Query, index: Index) -> Matches:
    if isinstance(query, Token):
        starts = np.flatnonzero(index.holds(query.condition))
        return Matches(starts, starts + 1)
    starts, ends = _before(query, None, index) or _everywhere(index)
    is_outer = ends > np.maximum.accumulate(np.append(0, ends))[:-1]
    first = index.token_in_slot[starts[is_outer]]
    return Matches(first, first + (ends - starts)[is_outer])


def _before(query: Query, rest: Matches | None, index: Index) -> Matches | None:
    """Extend the matches of the rest of a query to the left. None stands for an empty rest, which fits anywhere.

    Here places are slots. Each sentence has an empty slot on either side, which no token test passes.
    """
    match query:
        case Token(condition) if rest is None:
            starts = index.slot_of_token[index.holds(condition)]
            return Matches(starts, starts + 1)
        case Group("sequence", parts):
            for part in reversed(parts):
                rest = _before(part, rest, index)
            return rest
        case Group("choice", parts):
            return _shortest([_before(part, rest, index) for part in parts])
        case Repeat(part, least, most):
            rest = _optional(part, None if most is None else most - least, rest, index)
            for _ in range(least):
                rest = _before(part, rest, index)
            return rest
    starts, ends = rest or _everywhere(index)
    if isinstance(query, Edge):
        is_kept = index.token_in_slot[starts - query.is_start] < 0
        return Matches(starts[is_kept], ends[is_kept])
    assert isinstance(query, Token)
    tokens = index.token_in_slot[starts - 1]
    is_kept = (tokens >= 0) & index.holds(query.condition)[tokens]
    return Matches(starts[is_kept] - 1, ends[is_kept])


def _optional(part: Query, most: int | None, rest: Matches | None, index: Index) -> Matches | None:
    """Each round extends only the matches that the last one found or shortened."""
    if rest is None:
        return None
    unmatched, rounds = len(index.token_in_slot), 0
    best = np.full(unmatched, unmatched, np.int32)  # the end of the shortest match from each slot
    best[rest.starts] = rest.ends
    while len(rest.starts) and rounds != most:
        starts, ends = _before(part, rest, index) or rest
        is_shorter = ends < best[starts]
        rest, rounds = Matches(starts[is_shorter], ends[is_shorter]), rounds + 1
        best[rest.starts] = rest.ends
    starts = np.flatnonzero(best < unmatched)
    return Matches(starts, best[starts])


def _shortest(choices: list[Matches | None]) -> Matches | None:
    if any(choice is None for choice in choices):
        return None
    starts, ends = np.concatenate([np.array(choice) for choice in choices], axis=1)
    order = np.lexsort((ends, starts))
    order = order[run_starts(starts[order])]
    return Matches(starts[order], ends[order])


def _everywhere(index: Index) -> Matches:
    slots = np.arange(1, len(index.token_in_slot))
    return Matches(slots, slots)
