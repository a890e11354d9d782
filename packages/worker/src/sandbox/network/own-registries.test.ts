import { scratchFolder, writeFiles } from "@nightloom/testkit";
import { expect, test } from "vitest";
import { readBaseRegistries, readOwnRegistries } from "./own-registries.ts";

const SETTINGS = {
  ".npmrc":
    "registry = https://npm.test/\n@acme:registry=https://me:SECRET@acme.test:8443/\n//npm.test/:_authToken=SECRET\n",
  ".yarnrc.yml": 'npmRegistryServer: "https://yarn.test"\nnpmAuthToken: SECRET\n',
  ".config/pip/pip.conf":
    "[global]\nindex-url = https://me:SECRET@pip.test/simple\nextra-index-url =\n    https://pip2.test\n    https://pip3.test\n",
  ".config/uv/uv.toml": '[[index]]\nurl = "https://me:SECRET@uv.test/simple"\ndefault = true\n',
  ".cargo/config.toml": '[registries.acme]\nindex = "sparse+https://cargo.test/index/"\ntoken = "SECRET"\n',
  ".m2/settings.xml":
    '<?xml version="1.0"?>\n<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0"><servers><server><password>SECRET</password></server></servers>\n<mirrors><mirror><id>a</id><mirrorOf>*</mirrorOf><url>https://maven.test/all</url></mirror></mirrors></settings>\n',
};

test.each([
  ["clean files", (text: string) => text],
  ["files from Windows", (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("the registries of %s are handed on without their logins", (_, save) => {
  const saved = Object.entries(SETTINGS).map(([path, text]) => [path, save(text)]);
  const HOME = writeFiles(scratchFolder(), Object.fromEntries(saved));
  const { hosts, files } = readOwnRegistries({ HOME, GOPROXY: "https://go.test,direct" }, {}, expect.fail);
  expect(hosts).toEqual(
    expect.arrayContaining([
      "acme.test:8443",
      ...["go", "npm", "yarn", "pip", "pip2", "pip3", "uv", "cargo", "maven"].map((name) => `${name}.test`),
    ]),
  );
  expect(Object.keys(files)).toEqual(Object.keys(SETTINGS));
  expect(files[".npmrc"]).toContain("@acme:registry=https://acme.test:8443/");
  expect(files[".m2/settings.xml"]).toContain("<mirrorOf>*</mirrorOf>");
  expect(JSON.stringify(files)).not.toContain("SECRET");
});

test("a repository's own settings give their registries, and no other address", async () => {
  const files: Record<string, string> = {
    ".npmrc":
      "\uFEFF@acme:registry=https://npm.test/\r\n# registry=https://old.test\r\n@all:registry=https://*/",
    "pyproject.toml":
      '[project.urls]\nhome = "https://home.test"\n[[tool.uv.index]]\nurl = "https://uv.test"\n',
    "pom.xml":
      "<project><url>https://home.test</url><repositories><repository><url>https://maven.test</url></repository></repositories></project>",
  };
  const hosts = await readBaseRegistries(async (path) => files[path], expect.fail);
  expect(hosts).toEqual(["npm.test", "uv.test", "maven.test"]);
});

test("a file that cannot be read as settings is named", () => {
  const HOME = writeFiles(scratchFolder(), { ".cargo/config.toml": "\n[registries" });
  const warnings: string[] = [];
  readOwnRegistries({ HOME }, {}, (warning) => warnings.push(warning));
  expect(warnings).toEqual([expect.stringContaining("config.toml:2")]);
});
