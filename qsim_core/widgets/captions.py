"""What is written on the drawing of a Q-scheme."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from textwrap import wrap

from ..randomness import Constant
from ..schemes.event_table import is_pooled
from ..schemes.outline import Link, Origin, Outline, Place
from ..schemes.timetables import Schedule

RUSSIAN = {
    "S": "И",
    "H": "Н",
    "K": "К",
    "out": "выход",
    "lost:": "потери:",
    "overflow": "нет места",
    "timeout": "тайм-аут",
    "balking": "отказ ждать",
    "preemption": "вытеснение",
    "stoppage": "останов",
    "first free": "первый свободный",
    "shortest": "кратчайшая очередь",
    "{} at the start": "{} в начале",
    "{} in all": "всего {}",
    "{} at a time": "группами по {}",
    "priority {}": "приоритет {}",
    "blocks when full": "с блокировкой",
    "preempts: {}": "прерывание: {}",
    "resume": "дообслуживание",
    "restart": "заново",
    "drop": "потеря",
    "shortest first": "сначала короткие",
    "patience {}": "ожидание до {}",
    "up {}": "наработка {}",
    "repair {}": "ремонт {}",
}
ENGLISH = {"timeout": "time-out", "shortest": "shortest queue"}
# A part called K2 or И1 needs no other letter.
SOURCE_LETTER, CHANNEL_LETTER = re.compile(r"[SИ](\d{0,2})"), re.compile(r"[KК](\d{0,2})")
MOST_LAWS = 4


def wrapped(text: str, width: int = 26, lines: int = 3) -> list[str]:
    parts = wrap(text[: 2 * width * lines], width)
    return parts if len(parts) <= lines else [*parts[: lines - 1], parts[lines - 1][:-1] + "…"]


class Captions:
    def __init__(self, outline: Outline, russian: bool) -> None:
        self._outline, self._words = outline, RUSSIAN if russian else ENGLISH

    def word(self, english: str, *values: object) -> str:
        return self._words.get(english, english).format(*values)

    def source_letters(self, sources: list[Origin]) -> list[str]:
        numbers = _numbers([source.name for source in sources], SOURCE_LETTER)
        return [self.word("S") + number for number in numbers]

    def station_letters(self, boxes: Mapping[str, int]) -> dict[str, tuple[str, list[str]]]:
        """Each station's buffer and channels: H1 with K1 and K2, then H2 with K3.

        Where that count cannot run on, the channels of station 2 are K2.1, K2.2 and so on.
        """
        places = self._outline.upstream_first
        names = [place.name for place in places]
        runs_on = not any(map(CHANNEL_LETTER.fullmatch, names)) and not any(map(is_pooled, places))
        serial, letters = count(1), {}
        for name, number in zip(names, _numbers(names, CHANNEL_LETTER), strict=True):
            if runs_on and number:
                own = [str(next(serial)) for _ in range(boxes[name])]
            elif boxes[name] == 1:
                own = [number]
            else:
                own = [f"{number}.{n + 1}".lstrip(".") for n in range(boxes[name])]
            letters[name] = self.word("H") + number, [self.word("K") + n for n in own]
        return letters

    def of_source(self, source: Origin) -> Iterator[str]:
        part = source.part
        if part and not source.timed:
            yield self.word("{} at the start", part.limit)
        elif part:
            yield from _laws(part.interval, "τ = ")
            if part.batch != Constant(1):
                yield self.word("{} at a time", part.batch)
            if part.limit is not None:
                yield self.word("{} in all", part.limit)
        if source.priority:
            yield self.word("priority {}", source.priority)

    def of_station(self, place: Place) -> Iterator[str]:
        part = place.part
        yield from _laws(part.service, "τ = ")
        if isinstance(part.channels, Schedule):
            yield repr(part.channels).replace(": ", ":\N{NO-BREAK SPACE}")
        if part.discipline != "fifo":
            yield "LIFO" if part.discipline == "lifo" else self.word("shortest first")
        if part.preempt:
            yield self.word("preempts: {}", self.word(part.preempt))
        if part.when_full == "block" and part.places is not None:
            yield self.word("blocks when full")
        yield from (self.word("patience {}", law) for law in _laws(part.patience))
        if part.breakdowns:
            yield self.word("up {}", part.breakdowns.up)
            yield self.word("repair {}", part.breakdowns.repair)

    def of_links(self) -> dict[Link, str]:
        """One label for all the links of a kind between two parts. A rule numbers its choices."""
        labels: dict[Link, list[str]] = {}
        choices: dict[Link, int] = {}
        for link in self._outline.links:
            label = link.label
            rule = next((r for r in ("first free", "shortest") if label.endswith(r)), None)
            if rule:
                label = label.removesuffix(rule) + self.word(rule)
            if rule == "first free":
                choice = link._replace(end=None)
                choices[choice] = choices.get(choice, 0) + 1
                label += f" ({choices[choice]})"
            labels.setdefault(link._replace(label=""), []).append(label)
        return {link: "; ".join(filter(None, own)) for link, own in labels.items()}


def _numbers(names: list[str], lettered: re.Pattern[str]) -> list[str]:
    """The number in each part's name if it has one, or else the next that is free."""
    own = {name: match[1] for name in names if (match := lettered.fullmatch(name))}
    free = (str(n) for n in count(1) if str(n) not in own.values())
    return [own[name] if name in own else next(free) if names[1:] else "" for name in names]


def _laws(times: object, before_constant: str = "") -> list[str]:
    if isinstance(times, Mapping):
        lines = [f"{source}: {law!r}" for source, law in times.items()]
        return lines if len(lines) <= MOST_LAWS else [*lines[: MOST_LAWS - 1], "…"]
    if times is None:
        return []
    return [(before_constant if isinstance(times, Constant) else "") + repr(times)]
