"""What experiment programs call their columns and their rows. A name only suggests: the data have to confirm it."""

import keyword
import re
from collections.abc import Iterable

_ID = "(_?(id|nr|no|num|number|code|n|count))?"
# For each role, patterns over names in snake case, the likeliest first.
PATTERNS = {
    "subject": [
        f"(subject|participant|subj){_ID}",
        "participant_(private|public)_id",
        f"(id|sub|sid|pid|pp|ppn|ppt|vp|vpn|person|proband){_ID}",
        "(prolific|worker|run|user)_p?id",
    ],
    "group": ["group"],
    "session": [f"session{_ID}", f"(sess|day){_ID}"],
    "block": [
        f"block{_ID}",
        r"\w*blocks?\w*_this_n",
        r"\w*blocks?\w*_this_rep_n",
        r"count_block\w*|blk|block_(index|name)",
    ],
    "trial": [f"trial{_ID}", r"trial_(index|in_block)|\w+_this_n|count_\w*sequence", r"\w+_this_trial_n|sub_trial"],
    "run": ["run"],
    "rt": [
        "rt(_m?s(ec)?)?|(reaction|response)_?time(_m?s)?|latency|sri",
        r"\w+_rt|response_time_\w+|\w*mouse\w*_time",
    ],
    "response": [
        "response|resp|r|key_?press(ed)?|key|answer_given|button",
        r"\w+_(keys|resp|clicked_name)|response_(key|button)",
    ],
    "stimulus": [
        "stimulus|stim|s",
        r"(((stim|stimulus|target)_)?(target|position|pos|location|loc)|symbol|letter)(_?\d)?",
    ],
    "correct": ["correct|acc|accuracy|is_correct|corr", r"\w+_(corr|acc)"],
    "error": ["error|err|incorrect"],
    "expected": [r"\w*(correct_(response|key|answer|ans)|corr_(ans|resp|key)|_cresp)"],
    "row type": [
        r"(zone|response|trial)_type|task|test_part|procedure\w*|display|screen(_name)?|event|sender|trialcode"
    ],
}
# Parts of a name that only put it first among a question's candidates.
_HINTS = {"stimulus": "stim|pos|loc|target", "response": "resp|press|key|click", "correct": "corr|acc"}
_GENERATION = "gen|generat[a-z]*|inclusion|exclusion"
_PRACTICE = r"prac|pract|practi[cs]e|warm_?up|demo|familiari[sz]ation"
_ATTEMPT = "first_?(response|resp|answer|press|try)|attempts?|retry|retries"
_TIMEOUT = r"timed?_?out|time_?limit|miss(ed)?|no_?response"
_NOT_AN_RT = r"log(10)?|ln|z|inv(erse)?|mean|median|avg|average|total|sum|prev(ious)?|lag|max|min"


def snake(name: str) -> str:
    """'keyResp.RT' as 'key_resp_rt'. Gorilla's 'Spreadsheet: ' before a name and E-Prime's '[Trial]' after it go."""
    name = re.sub(r"^Spreadsheet: |\[\w+\]$", "", name)
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def rank(role: str, name: str) -> int | None:
    """How likely that name is to be the role's, with 0 for the role's own name; None if nothing suggests it."""
    if snake(name) == role:
        return 0
    for place, pattern in enumerate(PATTERNS[role], 1):
        if re.fullmatch(pattern, snake(name)):
            return place
    return None


def named(role: str, names: Iterable[str]) -> list[str]:
    """The `names` that suggest that role, the likeliest first."""
    ranks = {name: rank(role, name) for name in names}
    return sorted((name for name in ranks if ranks[name] is not None), key=lambda name: ranks[name] or 0)


def hints_at(role: str, name: str) -> bool:
    return bool(re.search(f"(?<![a-z])({_HINTS[role]})", snake(name)))


def component(name: str) -> str:
    """The part of the experiment that wrote a column: 'Target' for 'Target.RT'."""
    return name.rpartition(".")[0]


def _has_word(words: str, name: str) -> bool:
    return bool(re.search(f"(?<![a-z])({words})(?![a-z])", snake(name)))


def says_generation(name: str) -> bool:
    return _has_word(_GENERATION, name)


def says_practice(name: str) -> bool:
    return _has_word(_PRACTICE, name)


def says_attempt(name: str) -> bool:
    return _has_word(_ATTEMPT, name)


def says_timeout(name: str) -> bool:
    return _has_word(_TIMEOUT, name)


def says_derived(name: str) -> bool:
    """As in log_rt or mean_rt, which are computed from RTs."""
    return _has_word(_NOT_AN_RT, name)


def in_expression(name: str) -> str:
    is_plain = name.isidentifier() and not keyword.iskeyword(name) and name.lower() not in ("true", "false")
    return name if is_plain else f"`{name}`"
