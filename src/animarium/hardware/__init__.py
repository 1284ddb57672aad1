"""This package runs brains on physical robots, or on simulated ones to rehearse. It uses no ROS."""

from animarium.core.registry import register

register("onboard", "proximity", f"{__name__}.sensing.instruments:OnboardProximity")
register("onboard", "laser", f"{__name__}.sensing.instruments:OnboardLaser")
register("onboard", "neighbours", f"{__name__}.sensing.instruments:OnboardNeighbours")
register("onboard", "camera", f"{__name__}.sensing.instruments:OnboardCamera")
