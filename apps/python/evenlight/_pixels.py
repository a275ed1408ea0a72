"""Arrays, Pillow images and files as the library's views."""

import os
import stat
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, TypeGuard, Union, cast

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import FileError, InvalidArgumentError, NotFoundError, UnsupportedError

if TYPE_CHECKING:
    import PIL.Image

Array: TypeAlias = NDArray[Any]
FileName: TypeAlias = str | os.PathLike[str]
FileBytes: TypeAlias = bytes | bytearray | memoryview
Picture: TypeAlias = Union[Array, FileName, FileBytes, "PIL.Image.Image"]

EXIF_ORIENTATION = 274
FULL_SIZE = 2**31 - 1


class Encoding(TypedDict, total=False):
    """What an array's numbers mean, if not sRGB with red first."""

    bgr: bool
    linear: bool
    icc: bytes | None


def is_file(image: object) -> TypeGuard[FileName | FileBytes]:
    return isinstance(image, str | os.PathLike | FileBytes)


def is_pillow(image: object) -> TypeGuard["PIL.Image.Image"]:
    # Pillow is optional, and whoever has such an image has imported it.
    return "PIL.Image" in sys.modules and isinstance(image, sys.modules["PIL.Image"].Image)


def with_channels(array: Array) -> Array:
    """The same pixels as height × width × channels. Raises if the array cannot be a picture."""
    if not isinstance(array, np.ndarray):
        raise TypeError(f"a picture is an array, a Pillow image, a path or bytes, not {type(array).__name__}")
    if array.dtype.newbyteorder("=") not in (np.uint8, np.uint16, np.float32, np.float64):
        raise InvalidArgumentError(f"the array holds {array.dtype}, not uint8, uint16, float32 or float64")
    if array.ndim < 2 or array.shape[2:] not in ((), (1,), (2,), (3,), (4,)) or array.size == 0:
        raise InvalidArgumentError(f"the shape {array.shape} is not height × width × 1 to 4 channels")
    return np.atleast_3d(array)


def library_type(array: Array) -> np.dtype[Any]:
    """The type in which the library takes these values."""
    return np.dtype(np.float32) if array.dtype.kind == "f" else array.dtype.newbyteorder("=")


def has_packed_rows(array: Array) -> bool:
    """Whether the library can use the array where it lies. Rows may be any distance apart."""
    row = array[0]
    return (
        array.dtype == library_type(array)
        and array.flags.aligned
        and row.flags.c_contiguous
        and (len(array) == 1 or abs(array.strides[0]) >= row.nbytes)
    )


def copy_pixels(source: Array, target: Array) -> None:
    # NumPy's innermost loop would otherwise run over the few channels, which is several times slower.
    for channel in range(source.shape[2]):
        target[..., channel] = source[..., channel]


def packed(array: Array) -> Array:
    if has_packed_rows(array):
        return array
    copy = np.empty(array.shape, library_type(array))
    copy_pixels(array, copy)
    return copy


def check_file(path: FileName) -> None:
    if os.fspath(path) == "-":  # standard input
        return
    try:
        is_folder = stat.S_ISDIR(Path(path).stat().st_mode)
    except OSError as error:
        kind = NotFoundError if isinstance(error, FileNotFoundError | NotADirectoryError) else FileError
        raise kind(f"{path}: {error.strerror}") from None
    if is_folder:
        raise FileError(f"{path}: is a folder, which evenlight.Shoot takes")


def open_photo(file: FileName | FileBytes, side: int = FULL_SIZE) -> _core.Photo:
    if isinstance(file, FileBytes):
        return _core.Photo.decode(bytes(file), side)
    check_file(file)
    return _core.Photo.open(file, side)


def array_view(array: Array, encoding: Encoding, orientation: int = 1) -> _core.View:
    linear, icc = encoding.get("linear", False), encoding.get("icc")
    if linear and icc:
        raise InvalidArgumentError("a picture is linear or has a profile, not both")
    # Floats from 0 to 255 would come out white. A sample finds them without reading every pixel.
    if array.dtype == np.float32 and not linear:
        sample = array[:: len(array) // 16 + 1, :: array.shape[1] // 16 + 1]
        if np.mean(sample > 2) > 0.05:
            raise InvalidArgumentError("floats run from 0 to 1: divide by 255, or pass linear=True")
    return _core.View(array, encoding.get("bgr", False), linear, icc, orientation)


def pillow_pixels(image: "PIL.Image.Image") -> tuple[Array, _core.View]:
    """A copy of the image's pixels, and its view in the image's profile and orientation."""
    if image.mode in ("1", "P", "PA", "YCbCr"):
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if image.mode not in ("RGB", "RGBA", "L", "LA", "I;16"):
        raise UnsupportedError(f"the image's mode is {image.mode}: convert it to RGB, or pass its file")
    array = np.array(image)
    icc = image.info.get("icc_profile") or None if image.mode.startswith("RGB") else None
    orientation = image.getexif().get(EXIF_ORIENTATION, 1)
    upright = int(orientation) if orientation in range(1, 9) else 1
    return array, array_view(with_channels(array), {"icc": icc}, upright)


def view_of(image: Picture, encoding: Encoding) -> _core.View:
    if is_file(image):
        return open_photo(image).overview()
    if is_pillow(image):
        return pillow_pixels(image)[1]
    return array_view(packed(with_channels(image)), encoding)  # type: ignore[arg-type]


def take_encoding(image: Picture, options: dict[str, Any]) -> Encoding:
    """Removes the options that describe an array."""
    encoding = {name: options.pop(name) for name in Encoding.__annotations__ if name in options}
    if any(encoding.values()) and not isinstance(image, np.ndarray):
        raise InvalidArgumentError(
            "bgr, linear and icc describe an array; files and images describe themselves"
        )
    return cast(Encoding, encoding)
