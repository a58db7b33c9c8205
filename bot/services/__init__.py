"""Use cases on ids and dataclasses, shared by both front ends."""
