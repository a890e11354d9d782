packages:
  - packages/*
  - apps/*

# The benchmarks, the example and the tests import every package. The root cannot list them as
# `workspace:` dependencies, which npm refuses when it installs this repository from git.
publicHoistPattern:
  - "@nightloom/*"

allowBuilds:
  esbuild: true
  node: true
  pnpm: true
  protobufjs: false

permissions:
  ai:
    skills: false
