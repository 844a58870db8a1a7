"""Limits on input. docs/problems.md lists them for users."""

PROBLEM_BYTES = 1_000_000
COLLECTION_BYTES = 200_000_000
RECORD_BYTES = 20_000_000
RULE_FILE_BYTES = 1_000_000
STATEMENTS = 2_000
STATEMENT_CHARACTERS = 2_000
PROOF_STEPS = 50_000
CONSTRUCTIONS = 100
NESTING = 40
POINTS = 60
DIGITS = 40
MAGNITUDE = 1e30
EXPONENT = 12
EXPANDED_TERMS = 2_000
POLYGON_SIDES = 12
STATE_NODES = 60_000  # facts and equations in one search
MATCHES = 500_000  # of one rule, or members of one relation of the figure
STEP_EQUATIONS = 500  # behind one step of algebra
POLYNOMIAL_TERMS = 50_000  # in one equation, once its fractions are cleared
SKETCH_STROKES = 300
SKETCH_CROSSINGS = 12  # with more than this, crossings are left unnamed
TEXT_CHARACTERS = 5_000
TEXT_READINGS = 100_000  # tokens in all the phrases that are tried in reading one text
SCRIPT_CHARACTERS = 20_000  # of one olympiad problem in clauses
GOALS = 20  # of such a problem
COORDINATE = 1_000_000  # of a pinned point
