"""The options of `serve`. The network is imported only when it runs."""

from argparse import ArgumentParser, Namespace

from thirteen_qt.match.records import DEFAULT_ROUNDS


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--bind", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 lets other devices in")
    parser.add_argument("--port", type=int, metavar="N", help="default: the last one, or 8013; 0 for any that is free")
    parser.add_argument("--tables", type=int, default=1, metavar="N", help="default: %(default)s")
    parser.add_argument("--seats", default="guest,guest,guest,guest", metavar="LIST", help="such as guest,guest,master")
    parser.add_argument("--rounds", type=int, default=DEFAULT_ROUNDS, metavar="N", help="0 for no end; default: 10")
    parser.add_argument("--public-url", metavar="URL", help="the address of a tunnel or a proxy in front of it")
    parser.add_argument("--no-hints", action="store_true", help="guests get no suggestions")
    parser.add_argument("--real-cards", action="store_true", help="nothing is dealt: guests enter the cards they hold")
    parser.add_argument("--clock", type=int, metavar="SECONDS", help="after which a bot sets a hand; default: none")
    parser.set_defaults(run=serve)


def serve(arguments: Namespace) -> int:
    from thirteen_qt.cli.hosting import host

    return host(arguments)
