"""The types that kernels take. `ai.native.compiled` reads a kernel's signature from its annotations."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Protocol, TypeVar, get_args, get_type_hints, overload

import numpy as np
from numpy.typing import NDArray

# Each with the type of its items, and how many dimensions it has.
Int8s = Annotated[NDArray[np.int8], "i1", 1]
UInt8s = Annotated[NDArray[np.uint8], "u1", 1]
UInt16s = Annotated[NDArray[np.uint16], "u2", 1]
Int32s = Annotated[NDArray[np.int32], "i4", 1]
Int64s = Annotated[NDArray[np.int64], "i8", 1]
UInt64s = Annotated[NDArray[np.uint64], "u8", 1]
Int16s = Annotated[NDArray[np.int16], "i2", 1]
Float32s = Annotated[NDArray[np.float32], "f4", 1]
Float32Table = Annotated[NDArray[np.float32], "f4", 2]
Float64s = Annotated[NDArray[np.float64], "f8", 1]
Int8Table = Annotated[NDArray[np.int8], "i1", 2]
Int16Table = Annotated[NDArray[np.int16], "i2", 2]
UInt16Table = Annotated[NDArray[np.uint16], "u2", 2]
Int32Table = Annotated[NDArray[np.int32], "i4", 2]
Int64Table = Annotated[NDArray[np.int64], "i8", 2]
Float64Table = Annotated[NDArray[np.float64], "f8", 2]
Int64Cube = Annotated[NDArray[np.int64], "i8", 3]
# Narrow fields of a struct.
Int32 = Annotated[int, "i4"]
Float32 = Annotated[float, "f4"]

R_co = TypeVar("R_co", covariant=True)


class Records(Protocol[R_co]):
    """An array of structs."""

    @overload
    def __getitem__(self, index: int) -> R_co: ...
    @overload
    def __getitem__(self, index: slice) -> "Records[R_co]": ...
    def __setitem__(self, index: Any, value: Any) -> None: ...
    def __iter__(self) -> Iterator[R_co]: ...
    def __len__(self) -> int: ...


class Struct:
    """Declares a record. A field is an `int`, a `float`, or an array whose shape is given as its value."""

    dtype: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        del hints["dtype"]
        fields = [
            (name, get_args(hint)[1], vars(cls).get(name, ())) if get_args(hint) else (name, _SCALARS[hint])
            for name, hint in hints.items()
        ]
        cls.dtype = np.dtype(fields, align=True)

    @classmethod
    def zeros(cls, *lengths: int) -> Any:
        """Return an array of zeroed records. Outside kernels, fields go by name: `nodes[row]["winner"]`."""
        return np.zeros(lengths, cls.dtype)


_SCALARS = {int: "i8", float: "f8"}


def shape(*lengths: int) -> Any:
    """Declare the lengths of an array that is a field of a `Struct`."""
    return lengths
