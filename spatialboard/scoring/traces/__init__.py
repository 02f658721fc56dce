"""How an output draws its states (VoT, section 5).

`timeline` parts an output into prose and drawings, and ends it at the final answer. `boards` reads
drawings made of symbols. `roads`, `fillings` and `walks` count steps and check the last drawing.
"""

from spatialboard.scoring.traces.fillings import trace_filling
from spatialboard.scoring.traces.roads import trace_road
from spatialboard.scoring.traces.walks import trace_grid, trace_ring

__all__ = ["trace_filling", "trace_grid", "trace_ring", "trace_road"]
