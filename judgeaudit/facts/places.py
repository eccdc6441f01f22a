"""Enough geography to tell an address ("Lyon, France") from a list ("Spain, France")."""

from __future__ import annotations

from judgeaudit.facts.words import normalize


def _names(listed: str) -> frozenset[str]:
    return frozenset(normalize(name) for name in listed.split(","))


_COUNTRIES = _names("""
    Afghanistan, Algeria, Argentina, Australia, Austria, Bangladesh, Belgium, Bolivia, Brazil, Bulgaria,
    Cambodia, Canada, Chile, China, Colombia, Costa Rica, Croatia, Cuba, Czech Republic, Czechia, Denmark,
    Ecuador, Egypt, England, Estonia, Ethiopia, Finland, France, Germany, Ghana, Greece, Hungary, Iceland,
    India, Indonesia, Iran, Iraq, Ireland, Israel, Italy, Jamaica, Japan, Kenya, Latvia, Lebanon, Lithuania,
    Malaysia, Malta, Mexico, Morocco, Nepal, Netherlands, New Zealand, Nigeria, Northern Ireland, Norway,
    Pakistan, Panama, Peru, Philippines, Poland, Portugal, Qatar, Romania, Russia, Saudi Arabia, Scotland,
    Serbia, Singapore, Slovakia, Slovenia, South Africa, South Korea, Spain, Sri Lanka, Sweden, Switzerland,
    Syria, Taiwan, Tanzania, Thailand, Tunisia, Turkey, UAE, Uganda, UK, Ukraine, United Arab Emirates,
    United Kingdom, United States, Uruguay, US, USA, Venezuela, Vietnam, Wales, Zimbabwe
""")
_STATES = _names("""
    Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, Florida, Georgia,
    Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts,
    Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada, New Hampshire, New Jersey,
    New Mexico, New York, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, Rhode Island,
    South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, West Virginia,
    Wisconsin, Wyoming, Alberta, British Columbia, Manitoba, Nova Scotia, Ontario, Quebec, Saskatchewan,
    New South Wales, Queensland
""")


def lies_within(inner: str, outer: str) -> bool:
    """Whether "inner, outer" reads as one place: a country or a state after something smaller."""
    smaller, larger = normalize(inner), normalize(outer)
    if smaller in _COUNTRIES:
        return False
    is_state = larger in _STATES or (len(outer) == 2 and outer.isupper() and not inner.isupper())
    return larger in _COUNTRIES or (is_state and smaller not in _STATES)
