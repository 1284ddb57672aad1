"""This package holds the stages and reflexes that any creature can use."""

from animarium.core.registry import register

register("controller", "external", "animarium.control.external:External")
register("controller", "ctrnn", "animarium.control.networks.ctrnn:Ctrnn")
register("controller", "mlp", "animarium.control.networks.mlp:Mlp")
register("perception", "scaled", "animarium.control.perception.scaled:ScaledPerception")
register("perception", "external", "animarium.control.external:ExternalPerception")
register("servo", "external", "animarium.control.external:ExternalServo")
register("perception", "flat", "animarium.control.perception.flat:FlatPerception")
register("perception", "none", "animarium.control.perception.flat:NoPerception")
register("perception", "rays", "animarium.control.perception.rays:RayPerception")
register("servo", "rerooting", "animarium.control.servos.rerooting:RerootingServo")
register("servo", "stable_pd", "animarium.control.servos.stable_pd:StablePdServo")
register("servo", "pd", "animarium.control.servos.pd:PdServo")
register("servo", "position", "animarium.control.servos.position:PositionServo")
register("servo", "wheels", "animarium.control.servos.wheels:WheelServo")
