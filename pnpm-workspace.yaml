packages:
  - packages/*
  - services/*
# The lockfile names no registry, so it installs through any mirror.
lockfileIncludeTarballUrl: false
allowBuilds:
  cpu-features: false
  esbuild: false
  msgpackr-extract: false
  protobufjs: false
  ssh2: false
