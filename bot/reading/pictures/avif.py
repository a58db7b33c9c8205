"""A program that turns the AVIF on its standard input into a PNG on its standard output.

An AVIF's header may announce a small picture and hide a huge one, which the decoder unpacks whole.
Pillow has no limit for that, so the decoding has a process of its own, with a limit on its memory.
"""

import io
import sys

from PIL import AvifImagePlugin, Image, ImageOps

MOST_MEMORY = 300 * 2**20  # bytes, which is enough for the largest honest picture that is allowed


def main() -> None:
    if sys.platform == "linux":  # other systems do not enforce it
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1  # each thread's stack would count against the limit
    image = Image.open(io.BytesIO(sys.stdin.buffer.read()), formats=["AVIF"])
    ImageOps.exif_transpose(image, in_place=True)
    image.save(sys.stdout.buffer, "PNG", compress_level=1)


if __name__ == "__main__":
    main()
