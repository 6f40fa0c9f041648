"""Loads a script and its imports once, and forks for each run. launch/server.rs has the protocol."""

import atexit
import gc
import os
import sys

# Annotations are text, since the script must find no module loaded that it did not ask for.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

ONLY_THE_TREE = 0x400


def load(hash_order: str, script: str) -> "tuple[CodeType, dict[str, Any]]":
    """The script's code, and the globals that it starts with. `hash_order` is the source of hash_order.py."""
    folder = os.path.dirname(os.path.realpath(script))

    def is_own(package: str) -> bool:
        return any(os.path.exists(os.path.join(folder, package + end)) for end in ("/", ".py"))

    if sys.path[:1] == [""]:
        sys.path[0] = folder
    with open(script, "rb") as file:
        source = file.read()
    tree: Any = compile(source, script, "exec", ONLY_THE_TREE, dont_inherit=True)
    names: dict[str, Any] = {"__file__": script, "__builtins__": sys.modules["builtins"]}
    if sys.flags.hash_randomization:
        module: dict[str, Any] = {"__name__": "hash_order"}
        exec(hash_order, module)  # noqa: S102
        names.update(module["watch"](tree, source, is_own))
    for statement in tree.body:
        modules = []
        if type(statement).__name__ == "Import":
            modules = [alias.name for alias in statement.names]
        elif type(statement).__name__ == "ImportFrom" and not statement.level:
            modules = [statement.module]
        for name in modules:
            # The user's own modules may read or print as they load, so each run loads those.
            if not is_own(name.split(".")[0]):
                try:
                    __import__(name)
                except ImportError:
                    break
    code: CodeType = compile(tree, script, "exec", dont_inherit=True)
    return code, names


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def run(code: "CodeType", names: "dict[str, Any]", arguments: "list[str]") -> "NoReturn":
    """As the interpreter would, up to and including its way out. Traces are left to cold runs."""
    status = 1
    try:
        main = sys.modules["__main__"] = type(sys)("__main__")
        vars(main).update(names)
        sys.argv = arguments
        try:
            exec(code, vars(main))  # noqa: S102
            ending: Any = 0
        except SystemExit as error:
            ending = 0 if error.code is None else error.code
        except BaseException:  # noqa: BLE001
            ending = 1
        if "threading" in sys.modules:
            vars(sys.modules["threading"])["_shutdown"]()
        atexit._run_exitfuncs()
        flush()
        # A file that the script opened is flushed when it goes.
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        vars(main).clear()
        gc.collect()
        flush()
        status = ending & 0xFF if isinstance(ending, int) else 1
    finally:
        os._exit(status)


def read(requests: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        more = os.read(requests, size - len(data))
        if not more:
            os.killpg(0, 9)
        data += more
    return data


def serve(hash_order: str, script: str, requests: int, replies: int) -> None:
    from select import select

    code, names = load(hash_order, script)
    # Otherwise each run's collections would touch, and so copy, all that is loaded.
    getattr(gc, "freeze", gc.collect)()
    while True:
        request = read(requests, int.from_bytes(read(requests, 4), "big"))
        words = [os.fsdecode(word) for word in request.split(b"\0")[:-1]]
        variables = dict(word[1:].split("=", 1) for word in words if word[0] == "V")
        os.environ.update(variables)
        ended, running = os.pipe()
        child = os.fork()
        if child == 0:
            for descriptor in (requests, replies, ended):
                os.close(descriptor)
            run(code, names, [script] + [word[1:] for word in words if word[0] == "A"])
        os.close(running)
        for name in variables:
            del os.environ[name]
        # No request comes during a run, so that is the end of twinsolve.
        if requests in select([requests, ended], [], [])[0]:
            os.killpg(0, 9)
        os.close(ended)
        _, status, usage = os.wait4(child, 0)
        exit_code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else -1
        reply = (exit_code, 0, usage.ru_maxrss * 1024)
        os.write(replies, b"".join(part.to_bytes(8, "big", signed=True) for part in reply))


# Each run replaces `__main__`, whose names these functions still need.
server = sys.modules["__main__"]
serve(sys.argv[1], sys.argv[2], os.open(sys.argv[3], os.O_RDONLY), os.open(sys.argv[4], os.O_WRONLY))
