packages:
  - packages/*
  - services/*
# The lockfile names no registry, so it installs through any mirror.
lockfileIncludeTarballUrl: false
# The optional NLI runtime is a peer of 430 MB. Any peer that is needed is listed in package.json.
autoInstallPeers: false
allowBuilds:
  cpu-features: false
  esbuild: false
  msgpackr-extract: false
  onnxruntime-node: false
  protobufjs: false
  sharp: false
  ssh2: false
