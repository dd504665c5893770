"""A random forest that votes as scikit-learn's does for the same seed, in a fraction of the time.

scikit-learn sorts the rows again at every node. With five features it is far cheaper to sort once and keep each order
through the splits. Test rows go down the tree while it grows, so no tree is ever stored.
"""

from collections.abc import Iterator

import numpy as np
from numba import njit

from skyhouse.python_models.arrays import Floats, Ints

# Values closer than this count as equal, as in scikit-learn.
_TIE = np.float32(1e-7)
_LARGEST_SEED = 2**31 - 1


def grow_forest(
    inputs: Floats, labels: Ints, test_inputs: Floats, max_depth: int | None, seed: int
) -> Iterator[tuple[Floats, Floats]]:
    """After each further tree: the test rows' summed votes by class, and the features' summed importances."""
    columns, test_columns = (np.ascontiguousarray(rows.T, dtype=np.float32) for rows in (inputs, test_inputs))
    orders, classes = np.argsort(columns, axis=1).astype(np.int32), labels.astype(np.uint8)
    votes, importances = np.zeros((len(test_inputs), classes.max() + 1)), np.zeros(len(columns))
    seeds = np.random.RandomState(seed)
    while True:
        tree_seed = seeds.randint(_LARGEST_SEED)
        drawn = np.random.RandomState(tree_seed).randint(0, len(labels), len(labels))
        weights = np.bincount(drawn, minlength=len(labels)).astype(np.uint8)
        state = np.array([np.random.RandomState(tree_seed).randint(0, _LARGEST_SEED) or 1])
        gains = _grow(columns, classes, weights, orders, test_columns, max_depth or len(labels), state, votes)
        importances += gains / (gains.sum() or 1)
        yield votes, importances


@njit(cache=True, nogil=True)
def _grow(columns, labels, weights, all_orders, test_columns, max_depth, state, votes):  # type: ignore[no-untyped-def]
    """Add one tree's votes, and return each feature's decrease in Gini impurity."""
    n_features, n_rows = len(columns), np.count_nonzero(weights)
    orders, spare = all_orders.copy(), np.empty(max(len(labels), len(votes)), np.int32)
    for order in orders:
        _move_left(order, weights, spare)
    test_rows, goes_left = np.arange(len(votes)).astype(np.int32), np.empty(len(spare), np.uint8)
    features, constants, gains = np.arange(n_features), np.arange(n_features), np.zeros(n_features)
    counts, left = np.empty(votes.shape[1]), np.empty(votes.shape[1])

    nodes = [(0, n_rows, 0, len(votes), 0, 0)]
    while nodes:
        start, end, test_start, test_end, depth, n_known = nodes.pop()
        counts[:] = 0
        for row in orders[0, start:end]:
            counts[labels[row]] += weights[row]
        total, best_score, best_feature, n_left = counts.sum(), -np.inf, -1, 0

        # Draw the square root of the number of features, and more while all were constant. `features` is laid out as
        # constants known from the parent, constants found here, undrawn, drawn. The order of draws is scikit-learn's.
        n_constant, n_known_drawn, n_visited, undrawn_end = n_known, 0, 0, n_features
        if depth < max_depth and counts.max() < total:
            while undrawn_end > n_constant and (n_visited < int(n_features**0.5) or undrawn_end == n_features):
                n_visited += 1
                n_found = n_constant - n_known
                place = n_known_drawn + _next_random(state) % (undrawn_end - n_found - n_known_drawn)
                if place < n_known:
                    features[place], features[n_known_drawn] = features[n_known_drawn], features[place]
                    n_known_drawn += 1
                    continue
                feature = features[place + n_found]
                values, order = columns[feature], orders[feature, start:end]
                if values[order[-1]] <= values[order[0]] + _TIE:
                    features[place + n_found], features[n_constant] = features[n_constant], feature
                    n_constant += 1
                    continue
                undrawn_end -= 1
                features[place + n_found], features[undrawn_end] = features[undrawn_end], feature
                score, size = _best_cut(values, order, labels, weights, counts, left)
                if score > best_score:
                    best_score, best_feature, n_left = score, feature, size
            features[:n_known] = constants[:n_known]
            constants[n_known:n_constant] = features[n_known:n_constant]

        here = test_rows[test_start:test_end]
        if best_feature < 0:
            for row in here:
                for label in range(len(counts)):
                    votes[row, label] += counts[label] / total
            continue

        gains[best_feature] += best_score + total - np.sum(counts * counts) / total
        values, order = columns[best_feature], orders[best_feature, start:end]
        threshold = values[order[n_left - 1]] / 2.0 + values[order[n_left]] / 2.0
        for place, row in enumerate(order):
            goes_left[row] = place < n_left
        for feature in range(n_features):
            if feature != best_feature:
                _move_left(orders[feature, start:end], goes_left, spare)
        for row in here:
            goes_left[row] = test_columns[best_feature, row] <= threshold
        test_middle = test_start + _move_left(here, goes_left, spare)
        nodes.append((start + n_left, end, test_middle, test_end, depth + 1, n_constant))
        nodes.append((start, start + n_left, test_start, test_middle, depth + 1, n_constant))
    return gains


@njit(cache=True, nogil=True, error_model="numpy")
def _best_cut(values, order, labels, weights, counts, left):  # type: ignore[no-untyped-def]
    """The highest negative weighted Gini impurity of two children, and how many rows go left for it."""
    left[:] = 0
    best_score, best_size, on_left, total = -np.inf, 0, 0.0, counts.sum()
    for size in range(1, len(order)):
        row = order[size - 1]
        left[labels[row]] += weights[row]
        on_left += weights[row]
        if values[order[size]] > values[row] + _TIE:
            on_right, left_squares, right_squares = total - on_left, 0.0, 0.0
            for label in range(len(counts)):
                left_squares += left[label] ** 2
                right_squares += (counts[label] - left[label]) ** 2
            score = -on_right * (1 - right_squares / on_right**2) - on_left * (1 - left_squares / on_left**2)
            if score > best_score:
                best_score, best_size = score, size
    return best_score, best_size


@njit(cache=True, nogil=True)
def _move_left(rows, goes_left, spare):  # type: ignore[no-untyped-def]
    """Put the marked rows first, keeping the order on both sides, and count them. Free of branches, for speed."""
    n_left = n_right = 0
    for row in rows:
        rows[n_left] = spare[n_right] = row
        n_left += goes_left[row] != 0
        n_right += goes_left[row] == 0
    for place in range(n_right):
        rows[n_left + place] = spare[place]
    return n_left


@njit(cache=True, nogil=True)
def _next_random(state):  # type: ignore[no-untyped-def]
    """Marsaglia's 32-bit xorshift, cut to 31 bits."""
    state[0] ^= (state[0] << 13) & 0xFFFFFFFF
    state[0] ^= state[0] >> 17
    state[0] ^= (state[0] << 5) & 0xFFFFFFFF
    return state[0] & _LARGEST_SEED
