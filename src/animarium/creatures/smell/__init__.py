"""The creatures of Batista, "Implementation and evaluation of simple artificial creatures using
neural networks for perception interpretation"."""

from animarium.core.registry import register

register("sensor", "nose", f"{__name__}.sensors:Nose")
register("sensor", "drives", f"{__name__}.sensors:DriveSense")
register("controller", "smell", f"{__name__}.controller:SmellController")
register("onboard", "nose", f"{__name__}.onboard:OnboardNose")
register("onboard", "drives", f"{__name__}.onboard:OnboardDrives")
