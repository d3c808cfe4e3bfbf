"""Keep how a number was shown, such as 00501 or 12%, so that it can be saved to look the same."""

import re
from typing import Any


class Formatted(float):
    number_format = "General"  # in a spreadsheet's notation


def value_of(cell: Any) -> Any:
    """Give the value of a workbook's cell. A number remembers its format."""
    if type(cell.value) in (int, float) and cell.number_format != "General":
        (number := Formatted(cell.value)).number_format = cell.number_format
        return number
    return "" if cell.value is None and cell.data_type == "str" else cell.value


def unformatted(number: float) -> float:
    return int(number) if isinstance(number, Formatted) and number.is_integer() else number


def padded(number: float) -> str | None:
    """Write a number that a workbook showed with leading zeros, such as a ZIP code, as shown."""
    if not isinstance(number, Formatted):
        return None
    pattern = re.sub(r'[\\"]', "", number.number_format)
    if not re.fullmatch(r"00[-0 ]*(\.0+)?", pattern):
        return None
    shown = f"{number:0{pattern.count('0') + ('.' in pattern)}.{len(pattern.partition('.')[2])}f}"
    if float(shown) != number or len(shown) > len(re.sub("[- ]", "", pattern)):
        return None
    digits = iter(shown.replace(".", ""))
    return re.sub("0", lambda _: next(digits), pattern)


def format_like(text: str, value: float) -> str:
    """Give the number format that shows a value as the text did, if "General" would not."""
    if "e" in text.lower():
        return "General"
    groups = re.split(r"\D", text)
    has_places = len(groups) > 1 and (not value or value != float("".join(groups)))
    places = "." + "0" * len(groups.pop()) if has_places else ""
    if len(groups) > 1:
        return f"#,##0{places}"
    return f"0{places}" if len(text) > 9 or (places and text.endswith("0")) else "General"
