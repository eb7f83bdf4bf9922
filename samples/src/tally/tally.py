"""Counts made-up words, for tally.pstats.

python3 -m cProfile -o tally.pstats tally.py
"""


def spell(number: int) -> str:
    return "abcdefg"[number % 7] + (spell(number // 7) if number >= 7 else "")


def make_words(count: int) -> list[str]:
    return [spell(i * 7919 % 5003) for i in range(count)]


def tally(words: list[str]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    return counts


def commonest(counts: dict[str, int]) -> list[str]:
    return sorted(counts, key=lambda word: (-counts[word], word))[:3]


print(commonest(tally(make_words(50_000))))
