"""A thin typed client for Vayl."""

from vayl_client.client import Reply, Vayl, VaylError
from vayl_client.memory import Fact, Memory

__all__ = ["Fact", "Memory", "Reply", "Vayl", "VaylError"]
