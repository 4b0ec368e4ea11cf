"""Coursework tasks, solved. Run one with `python -m examples.packet_relay`."""
