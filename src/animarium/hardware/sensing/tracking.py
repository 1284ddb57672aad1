"""This module tracks objects, which leave view before the mouth gets there and stay once eaten."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count

import numpy as np

from animarium.hardware.profile import Profile
from animarium.hardware.sensing.colours import Blob, Look
from animarium.hardware.sensing.readings import Pose
from animarium.robot.camera import CameraIntrinsics
from animarium.robot.onboard import Sighting

MEMORY, DOUBT = 4.0, 0.3
"""An unseen object is kept for these seconds: when out of view, and when it should be visible."""
GATE = 0.05, 0.15
"""A blob matches a known object within this many metres, plus this share of its distance."""


@dataclass(eq=False)
class _Track:
    sighting: Sighting
    place: complex
    """This is the object's position in the odometry frame."""
    until: float


class Tracker:
    def __init__(self, profile: Profile, looks: Mapping[str, Look]) -> None:
        self._eating, self._looks = profile.eating, looks
        self._mount = profile.camera.transform_sensor_to_body if profile.camera else np.eye(4)
        self._tracks: list[_Track] = []
        self._eaten: list[_Track] = []
        self._numbers = count()

    def see(
        self, blobs: Iterable[Blob], intrinsics: CameraIntrinsics, pose: Pose, time: float
    ) -> None:
        """Update the tracked objects from the blobs of a picture that was taken at `pose`."""
        unmatched = list(self._tracks)
        for blob in sorted(blobs, key=lambda blob: blob.centre[0]):
            near = complex(*(self._mount @ (*blob.centre, 1))[:2])
            place, gate = pose.outward(near), GATE[0] + GATE[1] * abs(near)
            ignored = max(self._eating.ignore_radius, gate)
            if any(
                t.sighting.kind == blob.kind and abs(t.place - place) < ignored for t in self._eaten
            ):
                continue
            alike = [
                t for t in unmatched if t.sighting.kind == blob.kind and abs(t.place - place) < gate
            ]
            if alike:
                unmatched.remove(track := min(alike, key=lambda track: abs(track.place - place)))
                track.place, track.until = place, time + MEMORY
            else:
                sighting = Sighting(next(self._numbers), blob.kind, blob.hue_degrees, near)
                self._tracks.append(_Track(sighting, place, time + MEMORY))
        for track in unmatched:
            if self._in_view(track, intrinsics, pose):
                track.until = min(track.until, time + DOUBT)

    def _in_view(self, track: _Track, intrinsics: CameraIntrinsics, pose: Pose) -> bool:
        """Return whether the whole object is in view, so that it should have been found."""
        look, near = self._looks[track.sighting.kind], pose.inward(track.place)
        rim = near + 1.5 * look.radius * np.array([1, 1j, -1, -1j])
        to_camera = np.linalg.inv(self._mount)
        heights = (0.0,) if look.flat else (0.0, 2 * look.radius)
        return all(
            intrinsics.sees((to_camera @ (p.real, p.imag, z, 1))[:3]) for p in rim for z in heights
        )

    def sightings(self, pose: Pose, time: float) -> list[Sighting]:
        self._tracks = [track for track in self._tracks if track.until > time]
        self._eaten = [track for track in self._eaten if track.until > time]
        for track in self._tracks:
            seen = track.sighting
            seen.place, reach = (
                pose.inward(track.place),
                self._eating.reach + self._looks[seen.kind].radius,
            )
            seen.at_mouth = abs(seen.place - self._eating.mouth_at) <= reach
        return [track.sighting for track in self._tracks]

    def take(self, sighting: Sighting, amount: float, time: float) -> float:
        """Return what is consumed. A used-up object is ignored for a while, then whole again."""
        taken = min(amount, sighting.magnitude)
        sighting.magnitude -= taken
        for track in [track for track in self._tracks if track.sighting is sighting]:
            track.until = time + (MEMORY if sighting.magnitude > 0 else self._eating.ignore_seconds)
            if sighting.magnitude <= 0:
                self._tracks.remove(track)
                self._eaten.append(track)
        return taken
