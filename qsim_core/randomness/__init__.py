"""Probability laws and the streams that feed them."""

from .laws import Constant, Erlang, Exponential, Integers, Law, Normal, Replay, Uniform

__all__ = ["Constant", "Erlang", "Exponential", "Integers", "Law", "Normal", "Replay", "Uniform"]
