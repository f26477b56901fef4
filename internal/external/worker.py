"""Serves the functions of one Python file over lemmacheck's protocol. It is embedded in the binary."""

import sys

# With -c the current folder comes first, and a json.py in it would be run.
sys.path[:] = [folder for folder in sys.path if folder]

import ast
import binascii
import faulthandler
import hashlib
import importlib.util
import inspect
import json
import os
import signal
import site
import sysconfig
import traceback
import types
from pathlib import Path

LIBRARIES = tuple(
    os.path.realpath(folder) + os.sep
    for folder in [*site.getsitepackages(), site.getusersitepackages(), *map(sysconfig.get_path, ("stdlib", "platstdlib"))]
)


def take_the_pipes():
    """Keeps standard input and output for the protocol, where not even C code can reach them."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    return requests, replies


def error_line(raised):
    """Returns the message for an exception: a summary, then the traceback from the user's first frame on."""
    frames = raised.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    trace = traceback.format_exception(type(raised), raised, frames) if frames or isinstance(raised, SyntaxError) else []
    summary = [line for line in traceback.format_exception_only(type(raised), raised) if not line.startswith(" ")][0]
    if isinstance(raised, NoValue):
        summary = str(raised)
    return json.dumps({"error": summary.partition("\n")[0] + "\n" + "".join(trace)}).encode() + b"\n"


def is_own(path):
    return isinstance(path, str) and os.path.isfile(path) and not os.path.realpath(path).startswith(LIBRARIES)


def load(path):
    """Runs the file as a module. Returns it, its syntax tree, and the files that it read meanwhile."""
    folder, source, read = os.path.dirname(os.path.abspath(path)), Path(path).read_bytes(), []
    module = types.ModuleType(Path(path).stem if Path(path).stem not in sys.modules else "code_under_test")
    root = Path(folder)
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    module.__file__, module.__package__ = os.path.abspath(path), ".".join(Path(folder).relative_to(root).parts)
    sys.modules[module.__name__] = module
    sys.path[:] = [folder, *sys.path, str(root), os.getcwd()]
    sys.argv[:] = [path]
    listening = True

    def listen(event, details):
        if listening and event == "open" and isinstance(details[0], (str, os.PathLike)) and not details[2] & (os.O_WRONLY | os.O_RDWR):
            read.append(os.path.abspath(details[0]))

    sys.addaudithook(listen)
    exec(compile(source, path, "exec"), vars(module))
    listening = False
    near = (folder + os.sep, os.getcwd() + os.sep)
    return module, ast.parse(source), [file for file in read if file.startswith(near) and is_own(file) and not file.endswith(".pyc")]


def imported_by(file):
    """Yields the top-level modules that a file imports, inside its functions too."""
    try:
        tree = ast.parse(Path(file).read_bytes())
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.partition(".")[0]


def sources_of(name):
    """Returns the files of a module or a package, without importing it."""
    try:
        spec = importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return []
    if spec and spec.submodule_search_locations:
        return [str(file) for folder in spec.submodule_search_locations for file in Path(folder).rglob("*.py")]
    return [spec.origin] if spec and spec.has_location else []


def version(package, data_files):
    """Digests the user's own files, and the version of each library that they import, or else its sources."""
    pending = [vars(module).get("__file__") for module in list(sys.modules.values()) if isinstance(module, types.ModuleType)]
    pending, files, names, parts = list(filter(is_own, pending)), set(), set(), set()
    pending += sources_of(package) if package else []
    while pending:
        file = os.path.realpath(pending.pop())
        if file in files:
            continue
        files.add(file)
        for name in set(imported_by(file) if file.endswith(".py") and is_own(file) else ()) - names - set(getattr(sys, "stdlib_module_names", ())):
            names.add(name)
            module = sys.modules.get(name)
            if hasattr(module, "__version__") and not is_own(getattr(module, "__file__", None)):
                parts.add(f"{name} {module.__version__}")
            else:
                pending += sources_of(name)
    parts.update(hashlib.sha256(Path(file).read_bytes()).hexdigest() for file in files | set(data_files))
    return hashlib.sha256("\n".join(sorted(parts)).encode()).hexdigest()


def functions_of(module, tree):
    """Splits the callables into the user's own, and those that the file only imports from a library, such as os.kill."""
    imports = [alias.asname or alias.name for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for alias in node.names]
    defined = {node.name for node in ast.walk(tree) if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    defined |= {node.id for line in tree.body if isinstance(line, ast.Assign) for node in line.targets if isinstance(node, ast.Name)}
    own, foreign = {}, []
    for name, value in vars(module).items():
        if callable(value):
            home = sys.modules.get(getattr(value, "__module__", None))
            if name in defined or is_own(getattr(home, "__file__", None)) or name not in imports and "*" not in imports:
                own[name] = value
            else:
                foreign.append(name)
    return own, foreign


def seed_position(function):
    """Returns the place of the parameter named seed, or None."""
    try:
        parameters = inspect.signature(function).parameters
    except (TypeError, ValueError):
        return None
    if "seed" not in parameters:
        return None
    return sys.maxsize if parameters["seed"].kind == inspect.Parameter.KEYWORD_ONLY else list(parameters).index("seed")


class NoValue(Exception):
    """What a function returned is not a number, a vector or a matrix."""


def unpack(argument):
    if type(argument) is not dict:
        return argument
    return numpy.frombuffer(bytearray(binascii.a2b_base64(argument["base64"])), "<f8").reshape(argument["shape"])


def value_line(value):
    if type(value) is float:
        return b'{"value":%r}\n' % value
    try:
        array = numpy.asarray(value)
        if value is None or array.dtype.kind not in "biufO" or numpy.ma.is_masked(value):
            raise TypeError
        if array.dtype.kind == "O":
            array = numpy.reshape([float(entry) for entry in array.flat], array.shape)
        array = array.astype("<f8", copy=False)
    except (TypeError, ValueError, OverflowError):
        raise NoValue(f"it returned {value!r:.60}, which is not a real number, a vector or a matrix".replace("\n", "")) from None
    if array.ndim == 0:
        return value_line(float(array))
    if array.ndim > 2:
        raise NoValue(f"it returned the wrong shape: an array of shape {array.shape}")
    return b'{"value":{"shape":%a,"base64":"%b"}}\n' % (list(array.shape), binascii.b2a_base64(array.tobytes(), newline=False))


def answer(request, functions, seeds):
    name, arguments, keywords = request["function"], [unpack(argument) for argument in request["arguments"]], {}
    if name in seeds and seeds[name] <= len(arguments):
        arguments.insert(seeds[name], request["seed"])
    elif name in seeds:
        keywords["seed"] = request["seed"]
    return value_line(functions[name](*arguments, **keywords))


def main():
    global numpy
    requests, replies = take_the_pipes()
    faulthandler.enable(2, all_threads=False)
    if hasattr(faulthandler, "register"):
        faulthandler.register(signal.SIGTERM, 2, all_threads=False, chain=True)
    try:
        import numpy

        module, tree, data_files = load(sys.argv[1])
        functions, foreign = functions_of(module, tree)
        seeds = {name: place for name, function in functions.items() if (place := seed_position(function)) is not None}
        digest = version(module.__package__.partition(".")[0], data_files)
        greeting = {"functions": list(functions), "random": list(seeds), "imported": foreign, "version": digest, "packed": True}
    except BaseException as raised:
        replies.write(error_line(raised))
        replies.flush()
        return
    replies.write(json.dumps(greeting).encode() + b"\n")
    replies.flush()
    decode = json.JSONDecoder().raw_decode
    for line in requests:
        try:
            reply = answer(decode(line.decode())[0], functions, seeds)
        except BaseException as raised:
            reply = error_line(raised)
        replies.write(reply)
        replies.flush()


main()
