"""Small URDFs, put together from parts."""

from pathlib import Path

UPRIGHT, ACROSS = "0 0 1", "0 1 0"


def link(name, kg=1.0, shape='<box size="0.1 0.1 0.1"/>', at="0 0 0", turn="0 0 0", extra=""):
    origin, moment = f'<origin xyz="{at}" rpy="{turn}"/>', kg * 0.002
    moments = f'ixx="{moment}" iyy="{moment}" izz="{moment}" ixy="0" ixz="0" iyz="0"'
    inertial = f'<inertial><origin xyz="{at}"/><mass value="{kg}"/><inertia {moments}/></inertial>'
    collision = f"<collision>{origin}<geometry>{shape}</geometry></collision>" if shape else ""
    return f'<link name="{name}">{inertial}{collision}{extra}</link>'


def joint(child, parent, kind="revolute", at="0 0 0", axis=ACROSS, extra="", **limits):
    """It has the name of its child."""
    if kind in ("revolute", "prismatic"):
        limits = {"lower": -2, "upper": 2, "effort": 50, "velocity": 5} | limits
    limit = " ".join(f'{key}="{value}"' for key, value in limits.items())
    return (
        f'<joint name="{child}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>'
        f'<origin xyz="{at}"/><axis xyz="{axis}"/>{f"<limit {limit}/>" if limit else ""}{extra}'
        "</joint>"
    )


def urdf(*parts, path="body.urdf"):
    Path(path).write_text('<robot name="body">\n' + "\n".join(parts) + "\n</robot>")
    return path


def arm(root="base"):
    """Two level links, which gravity pulls on hard, on a post that is too light to stand."""
    post = link("base", 0.2, '<box size="0.05 0.05 0.8"/>', "0 0 0.4")
    ground = ['<link name="world"/>', joint("base", "world", "fixed")] if root == "world" else []
    return urdf(
        *(*ground, post),
        *(link("upper", 2, at="0.15 0 0"), joint("upper", "base", at="0 0 0.8")),
        *(link("lower", 1, at="0.15 0 0"), joint("lower", "upper", at="0.3 0 0")),
    )


def wheel(name, parent, at, kind="continuous"):
    tyre = '<cylinder radius="0.05" length="0.02"/>'
    return link(name, 0.2, tyre, turn="1.5707963 0 0") + joint(name, parent, kind, at)


def casters(reach=0.12):
    ball = '<sphere radius="0.0195"/>'
    return "".join(
        link(name, 0.01, ball) + joint(name, "base", "fixed", f"{x} 0 -0.03")
        for name, x in (("fore", reach), ("aft", -reach))
    )


def rover(*parts, base=None, kind="continuous"):
    base = base or link("base", 2, '<box size="0.2 0.15 0.04"/>')
    wheels = wheel("left", "base", "0 0.1 0", kind), wheel("right", "base", "0 -0.1 0", kind)
    return urdf(base, *wheels, casters(), *parts)
