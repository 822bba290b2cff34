"""A teacher's picture, made fit to publish."""

import hashlib
import io
from pathlib import Path

from PIL import Image, ImageOps

from medgame.errors import GameError

MAX_BYTES = 20_000_000
MAX_PIXELS = 64_000_000
_SUFFIXES = {"PNG": "png", "JPEG": "jpg", "WEBP": "webp"}


def read_figure(path: Path) -> tuple[str, bytes]:
    if not path.is_file():
        raise GameError(f"There is no file at {path}.")
    with path.open("rb") as stream:
        return clean_figure(stream.read(MAX_BYTES + 1), str(path))


def clean_figure(picture: bytes, name: str) -> tuple[str, bytes]:
    """Return the figure's place in the game, and its content. `name` is for messages.

    Both are made afresh from the pixels, since a file's name and metadata can name the patient, the place
    or the diagnosis.
    """
    if len(picture) > MAX_BYTES:
        raise GameError(f"{name} is over the limit of {MAX_BYTES // 1_000_000} MB for a figure.")
    too_large = GameError(f"{name} is over the limit of {MAX_PIXELS // 1_000_000} megapixels for a figure.")
    try:
        with Image.open(io.BytesIO(picture), formats=list(_SUFFIXES)) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            # Many phones save a JPEG with a second picture inside, which Pillow calls MPO.
            form = (image.format or "").replace("MPO", "JPEG")
            upright = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise GameError(
            f"{name} is not a whole PNG, JPEG or WebP picture. Save it as one of those."
        ) from error
    upright.info = {key: value for key, value in upright.info.items() if key == "transparency"}
    buffer = io.BytesIO()
    upright.save(buffer, form, quality=95, subsampling=0, icc_profile=image.info.get("icc_profile"))
    content = buffer.getvalue()
    return f"assets/{hashlib.sha256(content).hexdigest()[:20]}.{_SUFFIXES[form]}", content
