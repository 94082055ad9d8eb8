"""The exclusion rules that a config can list, and what each says in a method section."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from seqknow.errors import suggestion
from seqknow.settings import Probability, Settings
from seqknow.trials.syntax import Expression, column_names


class _Rule(Settings):
    name: str | None = None  # what `excluded` and the counts call it; by default, the rule's own name
    task: Literal["rt", "generation", "all"] = "rt"

    @property
    def uses_rt(self) -> bool:
        return False

    @property
    def by_outcome(self) -> bool:
        """Whether it goes by a trial's own speed or accuracy, so that the trial still counts towards error rates."""
        return self.uses_rt


class _RtRule(_Rule):
    @property
    def uses_rt(self) -> bool:
        return True


def _first(count: int) -> str:
    return "the first trial" if count == 1 else f"the first {count} trials"


class Impossible(_RtRule):
    """Always applied, listed or not. `keep_nonpositive` is for repeating an analysis that let such RTs in."""

    rule: Literal["impossible"] = "impossible"
    task: Literal["rt"] = "rt"
    keep_nonpositive: bool = False

    def describe(self) -> str:
        if self.keep_nonpositive:
            return "trials with no RT, but not those with one of 0 ms or less"
        return "trials with no RT, or one of 0 ms or less"


class Errors(_Rule):
    rule: Literal["errors"] = "errors"

    @property
    def by_outcome(self) -> bool:
        return True

    def describe(self) -> str:
        return "trials without a correct response"


class AfterError(_Rule):
    rule: Literal["after_error"] = "after_error"
    count: PositiveInt = 1

    def describe(self) -> str:
        return f"{_first(self.count)} after each error"


class AfterGeneration(_Rule):
    rule: Literal["after_generation"] = "after_generation"
    task: Literal["rt"] = "rt"
    count: PositiveInt = 1

    def describe(self) -> str:
        return f"{_first(self.count)} after each generation run"


class FirstTrials(_Rule):
    rule: Literal["first_trials"] = "first_trials"
    count: PositiveInt = 1
    per: Literal["subject", "session", "block", "run"] = "block"

    def describe(self) -> str:
        return f"{_first(self.count)} of each {_word(self.per)}"


class Bounds(_RtRule):
    """An RT that equals a bound is kept."""

    rule: Literal["bounds"] = "bounds"
    min: NonNegativeFloat | None = None
    max: PositiveFloat | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min is None and self.max is None:
            raise ValueError("give min, max or both, in ms")
        if self.min is not None and self.max is not None and self.min >= self.max:
            raise ValueError("min must be less than max")
        min_is_tiny = self.min is not None and 0 < self.min < 1
        max_is_tiny = self.max is not None and self.max < 100
        if min_is_tiny or max_is_tiny:
            raise ValueError("these look like seconds, but bounds are in ms whatever the files' unit")
        return self

    def describe(self) -> str:
        sides = {"below": self.min, "above": self.max}
        return "RTs " + " or ".join(f"{side} {bound:,g} ms" for side, bound in sides.items() if bound is not None)


def _word(column: str) -> str:
    return "participant" if column == "subject" else column


class _Trimming(_RtRule):
    limit: PositiveFloat = 3
    by: tuple[str, ...] | None = None  # by default subject, session and block, as far as the table has them

    def _cell(self) -> str:
        columns = ("subject", "block") if self.by is None else self.by
        words = [_word(name) for name in columns]
        if not words:
            return "all trials"
        if len(words) == 1:
            return f"their {words[0]}"
        return f"their {', '.join(words[:-1])} and {words[-1]}"


class Sd(_Trimming):
    rule: Literal["sd"] = "sd"

    def describe(self) -> str:
        return f"RTs more than {self.limit:g} SDs from the mean of {self._cell()}"


class Mad(_Trimming):
    rule: Literal["mad"] = "mad"

    def describe(self) -> str:
        return f"RTs more than {self.limit:g} scaled median absolute deviations from the median of {self._cell()}"


class Repeats(_Rule):
    rule: Literal["repeats"] = "repeats"
    length: int = Field(2, ge=2, le=20)  # 3 for the repetitions of ASRT studies

    def expression(self, column: str) -> str:
        return " and ".join(f"{column} == lag({column}, {lag})" for lag in range(1, self.length))

    def describe(self) -> str:
        return f"trials that ended an {'-'.join('A' * self.length)} repetition"


class Trills(_Rule):
    rule: Literal["trills"] = "trills"

    def expression(self, column: str) -> str:
        return f"{column} == lag({column}, 2) and {column} != lag({column})"

    def describe(self) -> str:
        return "trials that ended an A-B-A trill"


class Where(_Rule):
    """Removes the trials on which `when` holds."""

    rule: Literal["where"] = "where"
    when: Expression
    description: str | None = None

    @property
    def uses_rt(self) -> bool:
        return "rt" in column_names(self.when)

    @property
    def by_outcome(self) -> bool:
        return not {"rt", "correct"}.isdisjoint(column_names(self.when, lagged=False))

    def describe(self) -> str:
        return self.description or f"trials where {self.when}"


class ParticipantRule(_Rule):
    """Judges a person on the trials of `task`, and removes all of that person's rows."""

    per: Literal["subject", "session", "block"] = "subject"  # a person is judged by the worst of these

    def _where(self) -> str:
        return "" if self.per == "subject" else f" in any {self.per}"


class Accuracy(ParticipantRule):
    rule: Literal["accuracy"] = "accuracy"
    min: Probability

    def describe(self) -> str:
        return f"participants with fewer than {100 * self.min:g}% correct responses{self._where()}"


class Completeness(ParticipantRule):
    rule: Literal["completeness"] = "completeness"
    min: Probability = 1
    trials: PositiveInt | None = None  # the full number; by default, what the median participant has
    counting: Literal["recorded", "answered", "kept"] = "recorded"

    def describe(self) -> str:
        share = "" if self.min == 1 else f"{100 * self.min:g}% of "
        full = f"{self.trials:,}" if self.trials else "the usual number of"
        return f"participants with fewer than {share}{full} trials {self.counting}{self._where()}"


_AnyRule = (
    Impossible
    | Errors
    | AfterError
    | AfterGeneration
    | FirstTrials
    | Bounds
    | Sd
    | Mad
    | Repeats
    | Trills
    | Where
    | Accuracy
    | Completeness
)
_NAMES = [kind.model_fields["rule"].default for kind in get_args(_AnyRule)]


def _named(rule: object) -> object:
    """Say in a user's words what pydantic would say of tags and discriminators."""
    if isinstance(rule, _Rule):
        return rule
    if not isinstance(rule, Mapping) or "rule" not in rule:
        raise ValueError("write each rule as in {rule: errors} or {rule: sd, limit: 3}")
    if rule["rule"] not in _NAMES:
        raise ValueError(f"there is no rule {rule['rule']!r}. {suggestion(str(rule['rule']), _NAMES)}")
    return rule


Rule = Annotated[_AnyRule, Field(discriminator="rule"), BeforeValidator(_named)]


def by_name(rules: Iterable[Rule]) -> dict[str, Rule]:
    """The rules under distinct names. The second of a name, such as `where`, is `where_2`."""
    named: dict[str, Rule] = {}
    uses: Counter[str] = Counter()
    for rule in rules:
        stem = rule.name or rule.rule
        name = stem
        while name in named:
            uses[stem] += 1
            name = f"{stem}_{uses[stem] + 1}"
        named[name] = rule
    return named
