"""Describes what `plyhall` offers, and compares it with what `app_surface.txt` has promised.

A surface maps each name to its traits. `python -m tests.promises.app_surface` promises the Python
names and flags that are new; for new JSON keys, the failing test prints the lines to add.
"""

import dataclasses
import enum
import functools
import inspect
from pathlib import Path

from typer.core import TyperOption

import plyhall
from plyhall.cli.main import command_tree

PROMISES = Path(__file__).with_suffix(".txt")
REQUIRED = "required"
_CLASSES_THAT_USERS_EXTEND = (plyhall.Bot, plyhall.Game)


def promised(*kinds):
    surface = {}
    for line in PROMISES.read_text(encoding="utf-8").splitlines():
        name, _, traits = line.partition("  ")
        if name.partition(" ")[0] in kinds:
            surface[name] = [trait.strip() for trait in traits.split(";") if trait.strip()]
    return surface


def broken_promises(before, now):
    """A sentence for each way in which what worked `before` would not work `now`."""
    for name, traits in before.items():
        if name not in now:
            yield f"{name} is gone or renamed; keep the old name working beside any new one"
            continue
        for trait in traits:
            if not _is_kept(trait, now[name]):
                yield f"{name} was promised '{trait}', but is now: {'; '.join(now[name])}"
    for name, traits in now.items():
        is_new_demand = REQUIRED in traits and REQUIRED not in before.get(name, ())
        if is_new_demand and name.rpartition(" ")[0] in before:
            yield f"{name} is newly required, so what was written without it would stop working"


def _is_kept(trait, traits):
    """A demand may be dropped, and a range widened."""
    kind, _, bound = trait.partition(" ")
    if kind in ("min", "max"):
        bounds = [float(each[4:]) for each in traits if each.startswith(f"{kind} ")]
        return all(now <= float(bound) if kind == "min" else now >= float(bound) for now in bounds)
    return trait == REQUIRED or trait in traits


def python_surface():
    surface = {}
    for name in plyhall.__all__:
        value, key = getattr(plyhall, name), f"python {name}"
        if inspect.isclass(value):
            surface |= _class(key, value)
        elif callable(value):
            surface |= {key: ["function"], **_arguments(key, value)}
        else:
            surface[key] = [f"value {value!r}"]
    return surface


def _class(key, cls):
    surface = {key: ["class", *["a ValueError"] * issubclass(cls, ValueError)]}
    if dataclasses.is_dataclass(cls):
        surface |= _arguments(key, cls)
        for field in dataclasses.fields(cls):
            if field.name.startswith("_"):
                continue
            if field.default_factory is not dataclasses.MISSING:
                surface[f"{key} {field.name}"][-1] = f"default {field.default_factory()!r}"
            surface[f"{key} {field.name}"].append("attribute")
    for name, member in inspect.getmembers(cls):
        if name.startswith("_"):
            continue
        if isinstance(member, property | functools.cached_property):
            surface[f"{key} {name}"] = ["attribute"]
        elif inspect.isfunction(member):
            is_abstract = name in getattr(cls, "__abstractmethods__", ())
            surface[f"{key} {name}"] = ["method", *[REQUIRED] * is_abstract]
            for argument, traits in _arguments(f"{key} {name}", member).items():
                # We call these, so a user's own method must take each one, default or not.
                is_demanded = cls in _CLASSES_THAT_USERS_EXTEND and REQUIRED not in traits
                surface[argument] = traits + [REQUIRED] * is_demanded
    return surface


def _arguments(key, function):
    parameters = [
        each
        for each in inspect.signature(function).parameters.values()
        if each.name != "self" and not each.name.startswith("_")
    ]
    surface = {}
    for position, each in enumerate(parameters, start=1):
        traits = [f"position {position}"] * (each.kind <= each.VAR_POSITIONAL)
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            traits.append("many")
        else:
            traits += ["keyword"] * (each.kind != each.POSITIONAL_ONLY)
            traits.append(REQUIRED if each.default is each.empty else f"default {each.default!r}")
        surface[f"{key} {each.name}"] = traits
    return surface


def command_surface(command=None, key="command plyhall"):
    command = command or command_tree()
    surface, position = {key: []}, 0
    for parameter in command.params:
        if isinstance(parameter, TyperOption):
            for flag in parameter.opts:
                surface[f"{key} {flag}"] = _traits(parameter)
            for flag in parameter.secondary_opts:
                surface[f"{key} {flag}"] = [f"undoes {parameter.opts[0]}"]
        else:
            position += 1
            surface[f"{key} {parameter.metavar}"] = [f"position {position}", *_traits(parameter)]
    for name, subcommand in getattr(command, "commands", {}).items():
        surface |= command_surface(subcommand, f"{key} {name}")
    return surface


def _traits(parameter):
    kind = parameter.type_descriptor
    if getattr(parameter, "is_flag", False):
        traits = ["switch"]
    elif kind.choices:
        traits = [f"takes {_plain(choice)}" for choice in kind.choices]
    else:
        traits = [{int: "integer", float: "number"}.get(kind.annotation, "text")]
    traits += ["many"] * (parameter.multiple or parameter.nargs == -1)
    bounds = {"min": parameter.min, "max": parameter.max}
    traits += [f"{end} {bound}" for end, bound in bounds.items() if bound is not None]
    traits.append(REQUIRED if parameter.required else f"default {_plain(parameter.default)!r}")
    return traits + [f"${parameter.envvar}"] * bool(parameter.envvar)


def _plain(value):
    return value.value if isinstance(value, enum.Enum) else value


def as_lines(surface):
    return [f"{name:46}  {'; '.join(traits)}".rstrip() + "\n" for name, traits in surface.items()]


if __name__ == "__main__":
    known = promised("python", "command")
    offered = python_surface() | command_surface()
    with PROMISES.open("a", encoding="utf-8") as file:
        file.writelines(as_lines({name: offered[name] for name in offered if name not in known}))
