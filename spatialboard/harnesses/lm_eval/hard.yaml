include: _common_yaml
group: spatialboard_hard
task: !function spatialboard.harnesses.lm_eval.HARD_TASKS
