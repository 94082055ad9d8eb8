import pytest

from seqknow.errors import InputError
from seqknow.settings import validated


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"material": {"cycle": "ABCD"}}, "material"),
        ({"design": {"blocks_per_session": 1, "trials": 9, "groups": {"Flat": {"size": 2}}}}, "design.groups"),
        ({"networks": {"architectures": ["srn", "aarn", "lag_buffer"]}}, "networks.architectures"),
        ({"networks": None}, "networks.architectures"),
        ({"networks": {"architectures": ["srn", "jordan"]}}, "networks.architectures"),
        ({"networks": {"architectures": ["srn", "aarn", "srn"]}}, "networks.architectures"),
        ({"curves": {}}, "curves.tails"),
        ({"anovas": {"tails": {"within": ["tail"]}}}, "anovas.tails.contrasts"),
    ],
)
def test_a_config_that_the_analyses_cannot_use_is_refused_by_key(paper, change, key):
    values = paper.model_dump() | {"power": None}
    validated(type(paper), values)
    with pytest.raises(InputError, match=f"cleeremans1997.{key} must"):
        validated(type(paper), values | change)
