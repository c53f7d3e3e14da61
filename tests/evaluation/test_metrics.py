import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as reference

from firstlang.evaluation.metrics import accuracy, confusion, macro_f1, precision_recall_f


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=20))
def test_scores_agree_with_scikit_learn(pairs):
    labels, predicted = np.array(pairs).T
    matrix = confusion(labels, predicted, 6)
    assert (matrix == reference.confusion_matrix(labels, predicted, labels=range(6))).all()
    assert accuracy(matrix) == pytest.approx(np.mean(labels == predicted))
    assert macro_f1(matrix) == pytest.approx(reference.f1_score(labels, predicted, average="macro", zero_division=0))
    expected = reference.precision_recall_fscore_support(labels, predicted, labels=range(6), zero_division=0)
    np.testing.assert_allclose(precision_recall_f(matrix), expected[:3])


def test_a_stack_of_matrices_is_scored_one_by_one():
    stack = np.random.default_rng(0).integers(0, 3, (2, 3, 4, 4))
    for measure in (accuracy, macro_f1, lambda matrix: precision_recall_f(matrix)[0]):
        np.testing.assert_allclose(measure(stack), [[measure(matrix) for matrix in row] for row in stack])


def test_an_unknown_label_is_not_counted_as_another():
    with pytest.raises(ValueError, match="invalid entry"):
        confusion(np.array([1, 1]), np.array([0, -1]), 2)
