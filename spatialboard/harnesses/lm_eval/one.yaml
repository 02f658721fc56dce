include: _common_yaml
task: spatialboard_one
