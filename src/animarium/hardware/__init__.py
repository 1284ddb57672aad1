"""Brains on physical robots, and a simulated robot to rehearse with. Nothing here imports ROS."""

from animarium.core.registry import register

register("onboard", "proximity", f"{__name__}.sensing.instruments:OnboardProximity")
register("onboard", "laser", f"{__name__}.sensing.instruments:OnboardLaser")
register("onboard", "camera", f"{__name__}.sensing.instruments:OnboardCamera")
