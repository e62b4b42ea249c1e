"""Prints what a release offers to outside programs, as JSON. `released.json` is its output for each release, merged."""

import argparse
import ast
import enum
import importlib
import inspect
import json
import pkgutil

_PRIVATE = {"thirteen_qt.core.records"}


def parameters(function):
    """Each name in order; `=` marks one with a default, and `*` one that takes only a keyword."""
    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        "*" * (one.kind is one.KEYWORD_ONLY) + one.name + "=" * (one.default is not one.empty)
        for one in listed
        if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
    ]


def _names_in(module):
    names = list(getattr(module, "__all__", ()))
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (one for one in ast.walk(node) if isinstance(one, ast.Name) and isinstance(one.ctx, ast.Store))
            names += [one.id for one in stored if one.id in vars(module)]
    return sorted({name for name in names if not name.startswith("_")})


def names():
    core = importlib.import_module("thirteen_qt.core")
    modules = {found.name for found in pkgutil.walk_packages(core.__path__, "thirteen_qt.core.")} - _PRIVATE
    found = {}
    for module in map(
        importlib.import_module,
        sorted(modules | {f"thirteen_qt.{name}" for name in ("plugin_api", "coach", "presets")}),
    ):
        for name in _names_in(module):
            value = getattr(module, name)
            is_ours = getattr(value, "__module__", "").startswith("thirteen_qt") and not isinstance(
                value, enum.EnumType
            )
            found[f"{module.__name__}:{name}"] = parameters(value) if is_ours and callable(value) else None
            if inspect.isclass(value) and value.__module__ == module.__name__:
                for member in sorted(member for member in vars(value) if not member.startswith("_")):
                    inner = getattr(value, member)
                    found[f"{module.__name__}:{name}.{member}"] = (
                        parameters(inner) if inspect.isfunction(inner) else None
                    )
    return found


def flags(parser, command=""):
    found = {command: sorted(flag for action in parser._actions for flag in action.option_strings)}
    for action in parser._actions:
        for name, inner in action.choices.items() if isinstance(action, argparse._SubParsersAction) else ():
            found |= flags(inner, f"{command} {name}".strip())
    return found


def ids(listed):
    """From the output of `thirteen list --json`."""
    return {kind: sorted(entry["id"] for entry in entries if "id" in entry) for kind, entries in listed.items()}


if __name__ == "__main__":
    import subprocess
    import sys

    from thirteen_qt.cli.arguments import make_parser

    listed = subprocess.run([sys.executable, "-m", "thirteen_qt", "list", "--json"], capture_output=True, check=True)
    offered = {"names": names(), "flags": flags(make_parser()), "ids": ids(json.loads(listed.stdout))}
    groups = (
        ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in group.items())
        for group in offered.values()
    )
    print("{" + ",\n".join(f'"{name}": {{\n{lines}\n}}' for name, lines in zip(offered, groups, strict=True)) + "}")
