from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, Unpack, overload

import numpy as np

from . import _core, _pixels
from ._errors import InvalidArgumentError
from ._light import Estimate
from ._options import LightOptions, Options, corrector_of
from ._pixels import Array, Encoding, FileName, Picture

if TYPE_CHECKING:
    import PIL.Image


class ArrayOptions(LightOptions, Encoding, total=False):
    pass


def estimate(image: Picture, **options: Unpack[ArrayOptions]) -> Estimate:
    """Finds the light of an array, a Pillow image or a file."""
    rest = dict(options)
    view = _pixels.view_of(image, _pixels.take_encoding(image, rest))
    return Estimate._of(corrector_of(rest).estimate(view), view)


@overload
def correct(image: Array, output: Array | None = None, **options: Unpack[ArrayOptions]) -> Array: ...
@overload
def correct(image: PIL.Image.Image, **options: Unpack[LightOptions]) -> PIL.Image.Image: ...
@overload
def correct(image: FileName, output: None = None, **options: Unpack[Options]) -> Array: ...
@overload
def correct(image: FileName, output: FileName, **options: Unpack[Options]) -> None: ...
def correct(image: Any, output: Any = None, **options: Any) -> Any:
    """Corrects the white balance of a picture, with the options of the command line.

    An array gives an array of its shape and type, written into `output` if that is given; it may
    be the input. A Pillow image gives a Pillow image. A file is saved as the file `output`, with
    its metadata, or else returned as an upright sRGB array of 8 or 16 bits.
    """
    encoding = _pixels.take_encoding(image, options)
    corrector = corrector_of(options)
    if isinstance(image, str | os.PathLike):
        return correct_file(corrector, image, output, options.get("depth"))
    if _pixels.is_pillow(image):
        if output is not None:
            raise TypeError("a Pillow image is returned, and takes no output")
        return correct_pillow(corrector, image)
    return correct_array(corrector, image, output, encoding)


def correct_file(
    corrector: _core.Corrector, path: FileName, output: FileName | None, depth: int | None
) -> Array | None:
    if not isinstance(output, str | os.PathLike | None):
        raise TypeError(f"the output of a file is a path, not {type(output).__name__}")
    photo = _pixels.open_photo(path)
    corrector.correct_photo(photo)
    if output is None:
        return photo.image().to_srgb((depth or photo.image().depth) > 8).array()
    photo.save(output, corrector)
    return None


def correct_pillow(corrector: _core.Corrector, image: PIL.Image.Image) -> PIL.Image.Image:
    import PIL.Image

    array, view = _pixels.pillow_pixels(image)
    corrector.correct(view, _pixels.with_channels(array))
    result = PIL.Image.fromarray(array)
    result.info = dict(image.info)
    if result.mode != image.mode:
        result.info.pop("transparency", None)  # it was a place in the palette
    return result


def correct_array(
    corrector: _core.Corrector, image: Array, output: Array | None, encoding: Encoding
) -> Array:
    source = _pixels.with_channels(image)
    dtype = image.dtype.newbyteorder("=")
    if output is None:
        output = np.empty(image.shape, dtype)
    elif not isinstance(output, np.ndarray):
        raise TypeError(f"the output of an array is an array, not {type(output).__name__}")
    elif (output.shape, output.dtype.newbyteorder("=")) != (image.shape, dtype) or not output.flags.writeable:
        raise InvalidArgumentError(f"the output must be a writable array of {image.shape} {dtype}")

    target = _pixels.with_channels(output)
    same = source.ctypes.data == target.ctypes.data and source.strides == target.strides
    direct = _pixels.has_packed_rows(target) and (same or not np.may_share_memory(source, target))
    work = target if direct else np.empty(source.shape, dtype)
    if not _pixels.has_packed_rows(source):
        _pixels.copy_pixels(source, work)
        source = work
    corrector.correct(_pixels.array_view(source, encoding), work)
    if not direct:
        _pixels.copy_pixels(work, target)
    return output
