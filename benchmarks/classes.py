"""A made-up class for the CS 188 set, whose answers vary in spelling and in their mistakes."""

import json
import random

RIGHT_SHARE = 0.65  # of answers


def spelt(rng, number):
    return rng.choice([number, number, str(number), f"{number}.0", f" {number}"])


def linear(rng, constant, slope):
    return rng.choice(
        [f"{constant}+{slope}X", f"{slope}*X + {constant}", f"{slope}x+{constant}", f"{constant} + {slope} X"]
    )


def pair(rng, first, second):
    if rng.random() > RIGHT_SHARE:
        first, second = rng.choice([(rng.randint(1, 13), second), (first, rng.randint(1, 13)), (second, first)])
    return rng.choice([[spelt(rng, first), spelt(rng, second)], f"({first}, {second})", f"{first},{second}"])


def option(rng, right):
    return right if rng.random() < RIGHT_SHARE else rng.choice([8, "X", "8+X", "4+0.5X", "min(8,X)", "max(8,X)"])


def cases(rng, numbers, constant, slope):
    numbers = list(numbers)
    if rng.random() > RIGHT_SHARE:
        for place in rng.sample(range(4), rng.randint(1, 2)):
            numbers[place] = rng.randint(1, 13)
        constant = rng.choice([constant, constant, rng.randint(1, 9)])
    edge, first, second, floor = numbers
    formula = linear(rng, constant, slope)
    if rng.random() < 0.8:
        return [spelt(rng, edge), spelt(rng, first), spelt(rng, second), formula, *rng.sample([floor, "X"], 2)]
    return {f"X < {edge}": [first, second], "else": [formula, f"max({floor}, X)"]}


def leaves(rng, right, names):
    listed = right if rng.random() < RIGHT_SHARE else [name for name in names if rng.random() < 0.5]
    listed = rng.sample(listed, len(listed))
    return rng.choice([listed, listed, ", ".join(listed) or "none", [name.lower() for name in listed]])


def answers(rng):
    groups = [[f"V{first + offset}" for offset in range(4)] for first in (1, 5, 9, 13)]
    prunable = [[], groups[1][1:], groups[2][2:], groups[3][1:]]
    return {
        "alice_bob": {
            "a_B": pair(rng, 5, 9),
            "a_E": pair(rng, 7, 13),
            "b_i": option(rng, "4+0.5X"),
            "b_ii": option(rng, "max(8,X)"),
            "c": cases(rng, (6, 7, 13, 8), 4, 0.5),
            "d": cases(rng, (6, 6, 13, 9), 4.5, 0.25),
            "e": leaves(rng, [], ["L3", "L5", "L7", "L8"]),
        },
        "median_minimax": {
            id: leaves(rng, *both) for id, both in zip("abcd", zip(prunable, groups, strict=True), strict=True)
        },
    }


def slipped(rng, key, others):
    return {id: right if rng.random() < RIGHT_SHARE else others[id] for id, right in key.items()}


def write_class(folder, size, seed):
    rng = random.Random(seed)
    folder.mkdir()
    for number in range(size):
        submission = {"students": [f"Example Student {number}"], "answers": answers(rng)}
        (folder / f"s{number}.json").write_text(json.dumps(submission, indent=rng.choice([None, 2])))
    return folder
