from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, BinaryIO, Unpack, overload

import numpy as np

from . import _core, _pixels
from ._errors import InvalidArgumentError
from ._light import Estimate
from ._options import LightOptions, Options, settings_of
from ._pixels import Array, Encoding, FileBytes, FileName, Picture
from ._shoot import Result

if TYPE_CHECKING:
    import PIL.Image


class ArrayOptions(LightOptions, Encoding, total=False):
    pass


class EstimateOptions(ArrayOptions, total=False):
    like: FileName | None
    edits: bool | None


def corrector_for(image: Picture, options: dict[str, Any]) -> _core.Corrector:
    """A photo on disk is a shoot of one, and so gets its edit."""
    settings = settings_of(options)
    if isinstance(image, str | os.PathLike):
        _pixels.check_file(image)
        shoot = _core.Shoot(_core.Plan.of_one(os.fsencode(image), b"", False), settings)
        shoot.match(None)
        return shoot.corrector(0)
    if options.get("like"):
        raise InvalidArgumentError("like takes photos on disk; for pixels, pass light=estimate(other)")
    return _core.Corrector(settings)


def estimate(image: Picture, **options: Unpack[EstimateOptions]) -> Estimate:
    """Finds the light of an array, a Pillow image, a file or a file's bytes."""
    rest = dict(options)
    encoding = _pixels.take_encoding(image, rest)
    corrector = corrector_for(image, rest)
    if _pixels.is_file(image):
        return Estimate._of_photo(_pixels.open_photo(image), corrector)
    view = _pixels.view_of(image, encoding)
    return Estimate._of(corrector.estimate(view), view)


@overload
def correct(image: Array, output: Array | None = None, **options: Unpack[ArrayOptions]) -> Array: ...
@overload
def correct(image: PIL.Image.Image, **options: Unpack[LightOptions]) -> PIL.Image.Image: ...
@overload
def correct(image: FileName, output: None = None, **options: Unpack[Options]) -> Array: ...
@overload
def correct(image: FileBytes, output: None = None, **options: Unpack[Options]) -> bytes: ...
@overload
def correct(image: FileName, output: FileName, **options: Unpack[Options]) -> Result: ...
@overload
def correct(image: FileName, output: BinaryIO, **options: Unpack[Options]) -> None: ...
@overload
def correct(image: FileBytes, output: FileName | BinaryIO, **options: Unpack[Options]) -> None: ...
def correct(image: Any, output: Any = None, **options: Any) -> Any:
    """Corrects the white balance of a picture, with the options of the command line.

    An array gives an array of its shape and type, written into `output` if that is given; it may
    be the input. A Pillow image gives a Pillow image. A file, or a file's bytes, is saved with its
    metadata to `output`, a path or an open binary file. With no `output`, bytes give bytes, and a
    path gives an upright sRGB array of 8 or 16 bits.
    """
    encoding = _pixels.take_encoding(image, options)
    if isinstance(image, str | os.PathLike) and isinstance(output, str | os.PathLike):
        return correct_on_disk(image, output, options)
    gives_file = _pixels.is_file(image) and (output is not None or isinstance(image, FileBytes))
    if options.get("resize") and not gives_file:
        raise InvalidArgumentError("resize acts on files and bytes as they are written, not on pixels")
    corrector = corrector_for(image, options)
    if _pixels.is_file(image):
        return correct_file(corrector, image, output, options.get("depth"))
    if _pixels.is_pillow(image):
        if output is not None:
            raise TypeError("a Pillow image is returned, and takes no output")
        return correct_pillow(corrector, image)
    return correct_array(corrector, image, output, encoding)


def correct_on_disk(photo: FileName, output: FileName, options: dict[str, Any]) -> Result:
    settings = settings_of(options)
    _pixels.check_file(photo)
    plan = _core.Plan.of_one(os.fsencode(photo), os.fsencode(output), False)
    (result,) = _core.Shoot(plan, settings).correct(None, None, False, 1)
    if result.error:
        raise result.error
    return Result._of(result)


def correct_file(
    corrector: _core.Corrector,
    file: FileName | FileBytes,
    output: FileName | BinaryIO | None,
    depth: int | None,
) -> Array | bytes | None:
    if not (isinstance(output, str | os.PathLike | None) or hasattr(output, "write")):
        raise TypeError(f"the output of a file is a path or a binary file, not {type(output).__name__}")
    photo = _pixels.open_photo(file, corrector.side_to_read)
    corrector.correct_photo(photo)
    if isinstance(output, str | os.PathLike):
        photo.save(output, corrector)
    elif output is not None:
        output.write(photo.encode(corrector))
    elif isinstance(file, FileBytes):
        return photo.encode(corrector)
    else:
        return photo.pixels(depth).array()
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

    if dtype == np.float64:
        before = image.astype(np.float32, order="C")
        after = correct_array(corrector, before, None, encoding)
        output[...] = np.where(after == before, image, after)  # what did not change keeps every digit
        return output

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
