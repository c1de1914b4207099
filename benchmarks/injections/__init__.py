"""Defects to inject into copies of real skills. Nothing here imports skill-lint."""

from injections import bodies, contracts, files, headers, links, manifests, schemas
from injections.site import INJECTIONS

__all__ = ["INJECTIONS", "bodies", "contracts", "files", "headers", "links", "manifests", "schemas"]
