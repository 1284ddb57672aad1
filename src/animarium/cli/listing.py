"""This module defines the command `animarium list`."""


def list_scenarios() -> None:
    """List the shipped scenarios, bodies, robots, controllers, Books and studies."""
    from animarium import studies
    from animarium.core import registry
    from animarium.core.documents import parse_yaml, read_text
    from animarium.core.resources import shipped

    print("Scenarios")
    for name, path in shipped("config/scenarios", ".yaml").items():
        print(f"  {name:<15}{parse_yaml(read_text(path), name)['label']}")
    print(f"Bodies\n  {', '.join(shipped('urdf', '.urdf'))}")
    print(f"Robots\n  {', '.join(shipped('config/robots', '.yaml'))}")
    print(f"Controllers\n  {', '.join(registry.names('controller'))}, or your own as module:Class")
    print(f"Books\n  {', '.join(shipped('config/books', '.yaml'))}")
    print(f"Studies\n  {', '.join(studies.NAMES)}")
