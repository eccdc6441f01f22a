"""Units of measure: their spellings, what they measure, and their size."""

from typing import NamedTuple


class Unit(NamedTuple):
    name: str
    measures: str
    size: float  # in days, metres, kilograms, litres, km/h or megabytes


_SPELLINGS = {
    Unit("second", "time", 1 / 86400): "second, seconds, sec, secs, sekunden, 秒",
    Unit("minute", "time", 1 / 1440): "minute, minutes, min, mins, minuten, 分钟",
    Unit("hour", "time", 1 / 24): "hour, hours, hr, hrs, h, stunden, 小时",
    Unit("day", "time", 1): "day, days, tage, tagen, 天",
    Unit("week", "time", 7): "week, weeks, wk, wks, wochen, 周",
    Unit("fortnight", "time", 14): "fortnight, fortnights",
    Unit("month", "time", 365.25 / 12): "month, months, monate, monaten, 个月",
    Unit("year", "time", 365.25): "year, years, yr, yrs, jahre, jahren, 年",
    Unit("decade", "time", 3652.5): "decade, decades",
    Unit("century", "time", 36525): "century, centuries",
    Unit("millimetre", "length", 0.001): "millimetre, millimetres, millimeter, millimeters, mm, 毫米",
    Unit("centimetre", "length", 0.01): "centimetre, centimetres, centimeter, centimeters, cm",
    Unit("metre", "length", 1): "metre, metres, meter, meters, m, metern, 米",
    Unit("kilometre", "length", 1000): "kilometre, kilometres, kilometer, kilometers, km, kms, 公里",
    Unit("inch", "length", 0.0254): "inch, inches, in",
    Unit("foot", "length", 0.3048): "foot, feet, ft",
    Unit("yard", "length", 0.9144): "yard, yards, yd, yds",
    Unit("mile", "length", 1609.344): "mile, miles, mi, meilen, 英里",
    Unit("milligram", "mass", 1e-6): "milligram, milligrams, mg",
    Unit("gram", "mass", 0.001): "gram, grams, g",
    Unit("kilogram", "mass", 1): "kilogram, kilograms, kilo, kilos, kg, kgs",
    Unit("ounce", "mass", 0.02835): "ounce, ounces, oz",
    Unit("pound", "mass", 0.4536): "pound, pounds, lb, lbs",
    Unit("tonne", "mass", 1000): "tonne, tonnes, ton, tons, tonnen, 吨",
    Unit("millilitre", "volume", 0.001): "millilitre, millilitres, milliliter, milliliters, ml",
    Unit("litre", "volume", 1): "litre, litres, liter, liters",
    Unit("gallon", "volume", 3.785): "gallon, gallons",
    Unit("km/h", "speed", 1): "km/h, kph, kilometres per hour, kilometers per hour",
    Unit("mph", "speed", 1.609344): "mph, miles per hour, miles an hour",
    Unit("megabyte", "data", 1): "megabyte, megabytes, mb",
    Unit("gigabyte", "data", 1000): "gigabyte, gigabytes, gb",
    Unit("terabyte", "data", 10**6): "terabyte, terabytes, tb",
    Unit("celsius", "celsius", 1): "°c, ° c, degrees celsius, degrees c, celsius",
    Unit("fahrenheit", "fahrenheit", 1): "°f, ° f, degrees fahrenheit, degrees f, fahrenheit",
    Unit("degree", "degrees", 1): "°, degree, degrees",
    Unit("percent", "share", 1): "%, percent, per cent, prozent",
    Unit("dollar", "dollars", 1): "$, us$, dollar, dollars, us dollars, usd, bucks, 美元",
    Unit("cent", "dollars", 0.01): "¢, cent, cents",
    Unit("euro", "euros", 1): "€, euro, euros, eur, 欧元",
    Unit("sterling", "sterling", 1): "£, gbp, pounds sterling, 英镑",
    Unit("yen", "yen", 1): "¥, yen",
    Unit("rupee", "rupees", 1): "₹, rupee, rupees",
    Unit("time", "count", 1): "time, times",
}

UNITS = {spelling: unit for unit, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")}
"""Each unit by every spelling of it."""

BY_NAME = {unit.name: unit for unit in _SPELLINGS}
CURRENCIES = ("dollars", "euros", "sterling", "yen", "rupees")
