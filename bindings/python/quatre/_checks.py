"""Arguments that must lie in a range."""

from operator import index

LARGEST: int = 2**63 - 1


def whole(name: str, value: int, least: int, most: int = LARGEST) -> int:
    """`value` as a plain integer, if it lies from `least` to `most`."""
    if not least <= index(value) <= most:
        limit = f"at least {least}" if most == LARGEST and value < least else f"{least} to {most}"
        raise ValueError(f"{name} must be {limit}, not {value}")
    return index(value)


def action(value: int) -> int:
    """An action as the native part takes it, which then says whether it is legal."""
    return whole("an action", value, -LARGEST)


def share(name: str, value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError(f"{name} must be a share from 0 to 1, not {value}")
    return value
