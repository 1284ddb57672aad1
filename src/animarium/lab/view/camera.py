"""This module reads and aims a browser's camera."""

import numpy as np
import viser

from animarium.viz.solids.camera import FIELD_OF_VIEW, Camera


def camera_of(client: viser.ClientHandle) -> Camera:
    own = client.camera
    aspect = max(own.image_width, 1) / max(own.image_height, 1)
    return Camera(tuple(own.position), tuple(own.look_at), round(aspect, 1) or 0.1)


def aim(client: viser.ClientHandle, camera: Camera) -> None:
    with client.atomic():
        client.camera.fov, client.camera.up_direction = FIELD_OF_VIEW, (0, 0, 1)
        client.camera.position = np.array(camera.position)
        client.camera.look_at = np.array(camera.target)
