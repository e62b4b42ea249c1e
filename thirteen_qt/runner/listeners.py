"""A list of functions that are called when something has happened."""

from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")

Unsubscribe = Callable[[], object]


class Listeners(Generic[P]):
    def __init__(self) -> None:
        self._listeners: dict[object, Callable[P, object]] = {}

    def subscribe(self, listener: Callable[P, object]) -> Unsubscribe:
        """Adds a listener, and returns the function that takes it off again."""
        self._listeners[key := object()] = listener
        return lambda: self._listeners.pop(key, None)

    def notify(self, *arguments: P.args, **keywords: P.kwargs) -> None:
        """Calls each listener, in the order that they subscribed."""
        for listener in list(self._listeners.values()):
            listener(*arguments, **keywords)
