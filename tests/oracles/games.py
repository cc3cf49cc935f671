"""Tic-tac-toe and take-away games, played out by brute force."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OTHER = {"x": "o", "o": "x"}


def winner(board):
    return next((mark for mark in "xo" for line in LINES if all(board[i] == mark for i in line)), None)


def successors(board, mark):
    return [] if winner(board) else [board[:i] + mark + board[i + 1 :] for i in range(9) if board[i] == "."]


def open_lines(board, mark):
    return sum(all(board[i] != OTHER[mark] for i in line) for line in LINES)


def board_tree(board, mark, maximiser):
    """In the form that a student hands in."""
    rows = [board[:3], board[3:6], board[6:]]
    if following := successors(board, mark):
        return {"board": rows, "children": [board_tree(after, OTHER[mark], maximiser) for after in following]}
    return {"board": rows, "utility": {maximiser: 1, None: 0}.get(winner(board), -1)}


def board_value(position, maximising):
    if "utility" in position:
        return position["utility"]
    return (max if maximising else min)(board_value(child, not maximising) for child in position["children"])


def size(position):
    return 1 + sum(map(size, position.get("children", [])))


def takings(heaps, allowed=None):
    for i, heap in enumerate(heaps):
        for taken in range(1, heap + 1):
            if allowed is None or taken in allowed:
                yield (*heaps[:i], heap - taken, *heaps[i + 1 :])


def mover_wins(heaps, allowed=None, last_wins=True):
    following = list(takings(heaps, allowed))
    if not following:
        return not last_wins
    return not all(mover_wins(after, allowed, last_wins) for after in following)


def heap_positions(heaps, allowed=None):
    return 1 + sum(heap_positions(after, allowed) for after in takings(heaps, allowed))
