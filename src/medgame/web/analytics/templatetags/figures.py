"""Numbers as every report writes them. A template gives "" for a part of something that is None."""

from django import template

from medgame.reporting import estimate

register = template.Library()


@register.filter
def number(value: float | str | None, style: str = ".2f") -> str:
    return estimate.number(None if isinstance(value, str) else value, style)


@register.filter
def p_value(p: float | str | None) -> str:
    return estimate.p_value(None if isinstance(p, str) else p)


register.filter(estimate.interval)
