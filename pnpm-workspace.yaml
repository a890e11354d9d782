packages:
  - packages/*
  - apps/*

allowBuilds:
  esbuild: true
  node: true
  pnpm: true
  protobufjs: false

permissions:
  ai:
    skills: false
