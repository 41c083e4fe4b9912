from ludo.analysis import schemas
from ludo.analysis import usecases as analysis
from ludo.errors import Code
from ludo.http.blueprint import Blueprint
from ludo.http.context import current_context
from ludo.schemas.json import Json

blueprint = Blueprint("analysis", "Ask the strongest bot about a position.", "/v1")

REQUEST = {
    "position": {"red": [17, 56, 56, 56], "yellow": [40, 56, 56, 56]},
    "color": "red",
    "die": 2,
}
MOVE = {"piece": 0, "from": 17, "to": 19, "path": [18, 19], "captures": [], "extra_roll": False}


@blueprint.post("/analysis")
@blueprint.auth("None, unless the service is only for its apps.", required=False)
@blueprint.problems(Code.FORBIDDEN)
@blueprint.costly()
@blueprint.arguments(schemas.AnalysisRequestSchema, example=REQUEST)
@blueprint.response(
    200,
    schemas.AnalysisSchema,
    example={"legal_moves": [MOVE | {"win_chance": 0.05}], "best_piece": 0},
)
def analyse(body: Json) -> Json:
    """Analyse a position

    The legal moves for a die or a hand, with the best. Nothing is stored, so a repeat is safe.
    """
    return analysis.analyse(current_context(), **body)
