// GitHub's own description of its REST API, as a check on what we send and a source of real replies.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";

const ajv = new Ajv({ strict: false, validateFormats: false });

/** `nullable` without a `type` is OpenAPI's own, and ajv refuses it. */
const tidy = (_key, value) => (value?.nullable && !value.type ? { ...value, nullable: undefined } : value);

export function readDescription(folder, name = "api.github.com") {
  const description = JSON.parse(readFileSync(join(folder, "generated", `${name}.json`), "utf8"));
  const resolve = (item) =>
    item?.$ref
      ? item.$ref
          .split("/")
          .slice(1)
          .reduce((at, key) => at[key], description)
      : item;
  const routes = Object.entries(description.paths).map(([template, operations]) => {
    const pattern = template
      .replace(/(?<=contents\/|matching-refs\/|rules\/branches\/){\w+}/, ".+")
      .replace(/{[\w-]+}/g, "[^/]+");
    return { pattern: new RegExp(`^/api/v3${pattern}$`), operations };
  });
  const operationOf = ({ method, path }) =>
    routes.find(({ pattern, operations }) => pattern.test(path) && operations[method.toLowerCase()])
      ?.operations[method.toLowerCase()];
  const compiled = new Map();
  const errorsOf = (schema, value) => {
    const validate = compiled.get(schema) ?? ajv.compile(JSON.parse(JSON.stringify(resolve(schema)), tidy));
    compiled.set(schema, validate);
    return validate(value) ? [] : [ajv.errorsText(validate.errors)];
  };

  function problemsOf(request) {
    const operation = operationOf(request);
    if (!operation) return ["no such operation"];
    const parameters = (operation.parameters ?? []).map(resolve);
    const query = [...request.query].flatMap(([key, value]) => {
      const schema = parameters.find(
        (parameter) => parameter.in === "query" && parameter.name === key,
      )?.schema;
      return schema && (!schema.enum || schema.enum.includes(value)) ? [] : [`no parameter ${key}=${value}`];
    });
    const schema = operation.requestBody?.content["application/json"].schema;
    // Diagnosis sends empty requests on purpose.
    if (!schema || Object.keys(request.json ?? {}).length === 0) return query;
    const known = [schema, ...(schema.oneOf ?? [])].flatMap(({ properties = {} }) => Object.keys(properties));
    const unknown = Object.keys(request.json).filter((key) => !known.includes(key));
    return [...query, ...errorsOf(schema, request.json), ...unknown.map((key) => `no field ${key}`)];
  }

  return {
    /** What is wrong with the REST requests, if anything. */
    problems: (requests) =>
      requests
        .filter(({ path }) => path !== "/api/graphql")
        .flatMap((request) =>
          problemsOf(request).map((problem) => `${request.method} ${request.path}: ${problem}`),
        ),

    /** A copy of the reply that GitHub gives as its example. */
    example(request) {
      const { examples } = resolve(operationOf(request).responses[200]).content["application/json"];
      return structuredClone(resolve(Object.values(examples)[0]).value);
    },
  };
}
