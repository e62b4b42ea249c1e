"""Holds what hosts and guests share: messages, links and limits. docs/protocol.md describes them."""
