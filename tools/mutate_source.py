"""Break a piece of Python in every small way, and count how a checker judges the breaks."""

import ast
import copy
from collections import Counter
from collections.abc import Iterable, Iterator

ORDERINGS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
COMPARISONS = [ORDERINGS, [ast.Is, ast.IsNot], [ast.In, ast.NotIn]]
ARITHMETIC = [[ast.Add, ast.Sub, ast.Mult, ast.Div], [ast.BitAnd, ast.BitOr, ast.BitXor]]
PAIRS = [("any", "all"), ("min", "max"), ("popleft", "pop"), ("argmin", "argmax")]
SWAPS = dict(PAIRS) | {b: a for a, b in PAIRS}
SWAPS |= {"sum": "max", "mean": "sum", "extend": "extendleft", "append": "appendleft"}


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    """Yield what might be typed by accident in place of one node."""
    match node:
        case ast.Compare(left, [op], right):
            yield from (ast.Compare(left, [new], right) for new in _others(op, COMPARISONS))
        case ast.BinOp(left, op, right):
            yield from (ast.BinOp(left, new, right) for new in _others(op, ARITHMETIC))
            yield from (left, right)
        case ast.BoolOp(op, values):
            yield from (ast.BoolOp(new, values) for new in _others(op, [[ast.And, ast.Or]]))
            yield from values
        case ast.AugAssign(target, _, value):
            yield from (ast.AugAssign(target, new(), value) for new in (ast.Sub, ast.Mult))
            yield ast.Assign([target], value)
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.IfExp(_, first, second):
            yield from (first, second)
        case ast.Call(_, [first, *_]):
            yield first  # the call is forgotten, as a square root often is
        case ast.Subscript(whole, _, ast.Load()):
            yield whole
        case ast.comprehension(target, source, [_, *_]):
            yield ast.comprehension(target, source, [], 0)
        case ast.List(items, ast.Load()):
            yield from (ast.List(items[:k] + items[k + 1 :], ast.Load()) for k in range(len(items)))
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value - 1), ast.Constant(value + 1))
        case ast.Constant(float(value)):
            yield from (ast.Constant(value * factor) for factor in (0.5, 1.1, 2))
        case ast.Constant(str(text)):
            shorter = {text[:k] + text[k + 1 :] for k in range(len(text))}
            yield from map(ast.Constant, sorted(shorter | {text + "K", text[::-1]} - {text}))
        case ast.Name("NOISE", ast.Load()):
            yield from (ast.Constant(0), ast.Constant(-2))
        case ast.Name("eps" | "min_samples" | "radius" | "n_core", ast.Load()):
            yield from (ast.BinOp(node, op(), ast.Constant(1)) for op in (ast.Add, ast.Sub))
            yield from (ast.BinOp(node, ast.Pow(), ast.Constant(2)), *map(ast.Constant, (3, 4)))
        case ast.Name(name, ast.Load()) if name in SWAPS:
            yield ast.Name(SWAPS[name], ast.Load())
        case ast.Attribute(owner, method) if method in SWAPS:
            yield ast.Attribute(owner, SWAPS[method], ast.Load())
        case ast.If(_, body, otherwise):
            yield ast.If(ast.Constant(True), body, otherwise)
        case ast.While(test, body, otherwise):
            yield ast.If(test, body, otherwise)
        case ast.Continue():
            yield ast.Break()
    if isinstance(node, ast.stmt) and not isinstance(node, ast.FunctionDef):
        yield ast.Pass()


def _others(op: ast.AST, families: list) -> list:
    return [new() for kin in families if type(op) in kin for new in kin if new is not type(op)]


def _nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Walk the code that runs: not imports, signatures or docstrings."""
    match node:
        case ast.Import() | ast.ImportFrom() | ast.arguments() | ast.Expr(ast.Constant()):
            return
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _nodes(child)


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Yield a description of each change, and the source with that one change."""
    original = ast.parse(source)
    seen = {ast.unparse(original)}
    for node in _nodes(original):
        for new in replacements(node):
            changed = copy.deepcopy(original, {id(node): new})  # the memo puts new in node's place
            if (text := ast.unparse(ast.fix_missing_locations(changed))) not in seen:
                seen.add(text)
                before, after = (ast.unparse(each).split("\n")[0] for each in (node, new))
                yield f"{before} → {after}", text


def outcome(is_wrong: bool, passes: bool) -> str:
    if is_wrong:
        return "wrong, but MISSED" if passes else "wrong, and caught"
    return "right, and passed" if passes else "right, but FAILED"


def report(outcomes: Iterable[tuple[str, str]]) -> bool:
    """Print each misjudged change, and then the counts. Say whether any was misjudged."""
    counts = Counter[str]()
    for change, found in outcomes:
        counts[found] += 1
        if ", but " in found:
            print(f"{found}: {change}", flush=True)
    print(f"{counts.total()} mutants")
    for found, count in counts.most_common():
        print(f"{count:>5} {found}")
    return any(", but " in found for found in counts)
