/** What `defaults` allows for everyone. No code host is here, since anyone can push to one. */
export const PUBLIC_REGISTRIES: string[] = Object.values({
  javascript: ["registry.npmjs.org", "registry.yarnpkg.com", "repo.yarnpkg.com", "jsr.io", "npm.jsr.io"],
  nodeHeaders: ["nodejs.org"],
  python: ["pypi.org", "files.pythonhosted.org", "conda.anaconda.org", "repo.anaconda.com"],
  rust: ["index.crates.io", "static.crates.io", "static.rust-lang.org"],
  go: ["proxy.golang.org", "sum.golang.org"],
  java: ["repo.maven.apache.org", "repo1.maven.org", "maven.google.com", "dl.google.com"],
  gradle: ["plugins.gradle.org", "plugins-artifacts.gradle.org", "services.gradle.org"],
  ruby: ["rubygems.org", "index.rubygems.org"],
  dotnet: ["api.nuget.org", "globalcdn.nuget.org"],
  php: ["repo.packagist.org"],
  elixir: ["repo.hex.pm", "builds.hex.pm"],
  dart: ["pub.dev"],
  haskell: ["hackage.haskell.org"],
}).flat();
