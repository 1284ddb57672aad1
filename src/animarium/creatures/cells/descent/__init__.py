"""This package records which type of cell descended from which. A type is one version of a Book."""
