"""Enough geography to tell an address ("Lyon, France") from a list ("Spain, France")."""

from functools import cache

from judgeaudit.facts.words import normalize

_EVERYDAY_NAMES = (
    "England, Scotland, Wales, Northern Ireland, Russia, Turkey, Czech Republic, UAE, UK, US, USA"
)
_ALSO_PEOPLE = ("chad", "jordan", "victoria")


@cache
def _countries() -> frozenset[str]:
    import pycountry

    official = [getattr(country, "common_name", country.name) for country in pycountry.countries]
    return frozenset(map(normalize, official + _EVERYDAY_NAMES.split(","))) - _states()


@cache
def _states() -> frozenset[str]:
    import pycountry

    return frozenset(normalize(it.name) for it in pycountry.subdivisions if it.code[:2] in ("US", "CA", "AU"))


def lies_within(inner: str, outer: str) -> bool:
    """Whether "inner, outer" reads as one place: a country or a state after something smaller."""
    smaller, larger = normalize(inner), normalize(outer)
    if smaller in _countries() or larger in _ALSO_PEOPLE:
        return False
    is_state = larger in _states() or (len(outer) == 2 and outer.isupper() and not inner.isupper())
    return larger in _countries() or (is_state and smaller not in _states())
