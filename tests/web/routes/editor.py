_PAGES = "outline scene chart fact new_fact diagnosis old_names story history compare restore"
OPEN_TO = {f"editor:{page}": "owner colleague" for page in _PAGES.split()}


def furnish(world):
    return {"scene": "s1", "fact": "f1", "number": 1}
