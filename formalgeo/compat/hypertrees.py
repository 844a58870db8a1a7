"""What a solution used, and how its conditions and theorems depend on each other."""

from typing import Any

from .figure_items import FIGURE
from .notation import EXTENDED, GIVEN, SOLVED, Theorem, compact, inverse_parse_one, inverse_parse_one_theorem
from .problem import Problem

Tree = dict[tuple[tuple[int, ...], int], list[int]]  # from premises and an edge to conclusions


def get_used_pid_and_theorem(problem: Problem) -> tuple[list[int], list[Theorem]]:
    """The ids of the conditions that the goal rests on, and the theorems among their reasons, in order."""
    if not problem.goal.solved:
        return [], []
    items, used = problem.condition.items, set(problem.goal.premise)
    for number in range(len(items) - 1, -1, -1):
        if number in used:
            used.update(items[number][2])
    ids = sorted(used - {-1})
    reasons = dict.fromkeys([*(items[number][3] for number in ids), problem.goal.theorem])
    return ids + [-1] * (-1 in used), [reason for reason in reasons if reason not in (GIVEN, EXTENDED, SOLVED)]


def get_meta_hypertree(problem: Problem) -> tuple[dict[int, str], dict[int, str], list[int], int | None, Tree]:
    """Nodes by id, edges by id, the nodes that no edge touches, the goal's node, and the hyperedges."""
    rows, goal = [row[:4] for row in problem.condition.items], problem.goal
    target = goal._id() if goal.solved else None
    if goal.solved and target is None:
        target = len(rows)
        rows.append(("Equation", goal.item - goal.solved_answer, goal.premise, goal.theorem))
    nodes, edges, edge_ids = {}, {-2: "none", -1: "self"}, {}
    tree: Tree = {}
    for number, (predicate, item, premise, theorem) in enumerate(rows):
        if predicate in FIGURE and theorem != GIVEN:
            continue
        is_equation = predicate == "Equation"
        nodes[number] = f"Equation({compact(item)})" if is_equation else inverse_parse_one(predicate, item, problem)
        if theorem != GIVEN:
            # What the figure implies has no node, so the statements that draw it stand in.
            sources = (rows[p][2] if p >= 0 and p not in nodes else (p,) for p in premise)
            cited = tuple(sorted({source for group in sources for source in group} - {-1}))
            if (cited, theorem) not in edge_ids:
                edge_ids[cited, theorem] = edge = len(edges)
                edges[edge] = inverse_parse_one_theorem(theorem, problem.parsed_theorem_GDL)
            tree.setdefault((cited, edge_ids[cited, theorem]), []).append(number)
    touched = {number for (cited, _), made in tree.items() for number in (*cited, *made)}
    return nodes, edges, [number for number in nodes if number not in touched], target, tree


def get_solution_hypertree(problem: Problem) -> dict[str, Any]:
    """The same hypertree with text in place of ids, ready for JSON."""
    nodes, edges, free, target, tree = get_meta_hypertree(problem)
    steps = [
        {"conditions": [nodes[n] for n in cited], "theorem": edges[edge], "conclusions": [nodes[n] for n in made]}
        for (cited, edge), made in tree.items()
    ]
    return {
        "nodes": list(nodes.values()),
        "free_nodes": [nodes[number] for number in free],
        "target_node": "None" if target is None else nodes[target],
        "tree": dict(enumerate(steps, 1)),
    }


def get_theorem_dag(problem: Problem) -> dict[str, list[str]]:
    """From each applied theorem to those that directly use it; from `START` to those that use none."""
    _, edges, _, _, tree = get_meta_hypertree(problem)
    makers: dict[int, set[str]] = {}  # the last theorems behind each node
    ancestors: dict[str, set[str]] = {}
    dag: dict[str, list[str]] = {"START": []}
    for (cited, edge), made in tree.items():
        name, earlier = edges[edge], set[str]().union(*(makers.get(number, ()) for number in cited))
        if name not in (EXTENDED[0], SOLVED[0]):
            if name not in ancestors:
                indirect = set[str]().union(*(ancestors[theorem] for theorem in earlier))
                ancestors[name] = earlier | indirect
                for theorem in sorted(earlier - indirect) or ["START"]:
                    dag.setdefault(theorem, []).append(name)
            earlier = {name}
        makers.update(dict.fromkeys(made, earlier))
    return dag
