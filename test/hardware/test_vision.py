import cmath

import numpy as np
import pytest
import yaml
from commands import animarium
from offline import rehearse
from PIL import Image, ImageDraw
from scenarios import cruiser, write

from animarium.core.errors import InputError
from animarium.hardware.sensing.calibration import calibrate
from animarium.hardware.sensing.colours import Look, find_blobs
from animarium.hardware.sensing.encodings import decode_compressed, decode_raw, encode
from animarium.robot.camera import CameraIntrinsics

EYED = {"eye": {"type": "eye", "kinds": ["fruit", "poison", "water"]}}
RGB = np.full((4, 6, 3), (200, 40, 90), np.uint8)
Y, U, V = Image.fromarray(RGB).convert("YCbCr").getpixel((0, 0))


@pytest.mark.parametrize(
    ("encoding", "rows"),
    [
        ("rgb8", [[200, 40, 90] * 6] * 4),
        ("bgr8", [[90, 40, 200] * 6] * 4),
        ("rgba8", [[200, 40, 90, 7] * 6] * 4),
        ("bgra8", [[90, 40, 200, 7] * 6] * 4),
        ("rgb16", [[9, 200, 9, 40, 9, 90] * 6] * 4),
        ("yuv422", [[U, Y, V, Y] * 3] * 4),
        ("yuv422_yuy2", [[Y, U, Y, V] * 3] * 4),
        ("nv21", [[Y] * 6] * 4 + [[V, U] * 3] * 2),
        ("nv12", [[Y] * 6] * 4 + [[U, V] * 3] * 2),
        ("bayer_grbg8", [[40, 200] * 3, [90, 40] * 3] * 2),
    ],
)
def test_encodings_with_padded_rows(encoding, rows):
    data = np.pad(np.array(rows, np.uint8), ((0, 0), (0, 2)))
    pixels = decode_raw(data.tobytes(), encoding, 6, 4, data.shape[1], False)
    assert np.abs(pixels.astype(int) - RGB[0, 0]).max() <= 3
    with pytest.raises(ValueError, match="are no 6 by 4 picture"):
        decode_raw(data.tobytes()[:-3], encoding, 6, 4, data.shape[1], False)


def test_compressed_and_useless_pictures():
    jpeg = encode(RGB, "JPEG")
    assert np.abs(decode_compressed(jpeg).astype(int) - RGB).max() <= 3
    with pytest.raises(ValueError, match="not a whole JPEG"):
        decode_compressed(jpeg[:-30])
    with pytest.raises(ValueError, match="'mono8'; set the camera to one of: rgb"):
        decode_raw(bytes(24), "mono8", 6, 4, 6, False)


def test_rays_undo_a_lenss_distortion():
    x, y, (k1, k2, p1, p2) = 0.4, -0.25, (-0.2, 0.05, 0.002, -0.001)
    r2 = x * x + y * y
    radial = 1 + k1 * r2 + k2 * r2**2
    seen = (
        x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
        y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y,
    )
    (ray,) = CameraIntrinsics(640, 480, (500, 510), (320, 230), (k1, k2, p1, p2)).rays(
        [np.multiply(seen, (500, 510)) + np.array((320, 230))]
    )
    assert ray / ray[0] == pytest.approx((1, -x, -y), abs=1e-4)


@pytest.mark.parametrize("robot", ["turtlebot3", "khepera4"])
def test_objects_are_placed_where_they_are(robot):
    places = {"fruit": 0.8 + 0.1j, "poison": 0.35 - 0.15j} | (
        {"water": 0.6 + 0.2j} if robot == "turtlebot3" else {}
    )
    items = [{"kind": kind, "at": [at.real, at.imag]} for kind, at in places.items()]
    pilot, _ = rehearse(robot, write(cruiser(sensors=EYED), items=items), 0.6)
    assert sorted(seen.kind for seen in pilot.brain.sightings) == sorted(places)
    for seen in pilot.brain.sightings:
        ratio, bearing = cmath.polar(seen.place / places[seen.kind])
        assert ratio == pytest.approx(1, abs=0.12) and abs(bearing) < 0.03


def sample():
    picture = Image.new("RGB", (320, 240), (200, 195, 185))
    for box, colour in (
        ((40, 100, 90, 150), (220, 30, 40)),
        ((200, 120, 230, 150), (240, 150, 20)),
    ):
        ImageDraw.Draw(picture).ellipse(box, colour)
    shade = np.linspace(0.6, 1, 240)[:, None, None]
    noise = np.random.default_rng(0).normal(0, 5, (240, 320, 3))
    pixels = np.clip(np.asarray(picture) * shade + noise, 0, 255).astype(np.uint8)
    Image.fromarray(pixels).save("sample.jpg")
    return pixels


def test_calibrated_colours_find_their_objects_in_dimmer_light():
    dimmer = (0.7 * sample()).astype(np.uint8)
    objects = yaml.safe_load(
        animarium("calibrate", "sample.jpg", "fruit=60,130", "poison=215,135").stdout
    )["objects"]
    looks = {kind: Look(**found, radius=0.03, flat=False) for kind, found in objects.items()}
    blobs = list(find_blobs(dimmer, CameraIntrinsics.ideal(320, 240, 60), looks))
    assert [blob.kind for blob in blobs] == ["fruit", "poison"]
    assert np.multiply(blobs[0].box, (320, 240) * 2) == pytest.approx((40, 100, 91, 151), abs=3)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ({"fruit": (5, 5)}, "too grey"),
        ({"fruit": (320, 5)}, "the picture is 320 by 240"),
        ({"fruit": (60, 130), "poison": (65, 120)}, "nearly the same hue"),
    ],
)
def test_a_bad_sample_is_explained(tmp_path, points, message):
    sample()
    with pytest.raises(InputError, match=message):
        calibrate(tmp_path / "sample.jpg", points)
