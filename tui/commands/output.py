"""Styled text on standard output."""

from rich.console import Console, RenderableType


def print_styled(*lines: RenderableType, wrap: bool = True) -> None:
    console = Console(highlight=False, markup=False)
    # Written here, because Rich would exit with an error status on a closed pipe.
    with console.capture() as capture:
        console.print(*lines, sep="\n", soft_wrap=not wrap)
    print(capture.get().encode(console.encoding, "replace").decode(console.encoding), end="")
