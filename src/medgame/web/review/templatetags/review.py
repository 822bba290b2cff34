from django import template

from medgame.editing.names import field_label, value_label

register = template.Library()
register.filter("field_label", field_label)
register.filter("value_label", value_label)


@register.filter
def minutes(seconds: int) -> str:
    return "under a minute" if seconds < 60 else f"{round(seconds / 60)} min"
