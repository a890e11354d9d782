/** A mistake that the caller can mend by changing the input. */
export class BadInputError extends Error {
  override readonly name = "BadInputError";
  readonly badInput = true;
}

export function wrong(name: string, value: unknown, wanted: string): never {
  const isObject = typeof value === "object" && value !== null;
  const plain = typeof value === "string" ? `"${value.slice(0, 80)}"` : value;
  const given = isObject ? `this ${value.constructor?.name}` : plain;
  throw new BadInputError(`${name} must be ${wanted}, not ${given}.`);
}

export function checkText(name: string, value: unknown): void {
  if (typeof value !== "string") wrong(name, value, "a string");
}

export function checkList(name: string, value: unknown): void {
  if (!Array.isArray(value)) wrong(name, value, "an array");
}

export function checkTexts(name: string, values: readonly string[]): void {
  checkList(name, values);
  for (const [at, value] of values.entries()) checkText(`${name}[${at}]`, value);
}

export function checkAmount(name: string, value: unknown): void {
  if (typeof value !== "number" || !(value >= 0)) wrong(name, value, "a number from 0");
}

export function checkRisk(risk: string): void {
  if (!["low", "standard", "high"].includes(risk)) wrong("risk", risk, '"low", "standard" or "high"');
}

/** A misspelt option would count as one that was left out. Other fields may come along in a spread. */
export function checkKeys(taker: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || !options) wrong(`The options of ${taker}`, options, "an object");
  const start = (key: string): string => key.toLowerCase().replace(/\W|_/g, "").slice(0, 4);
  for (const key of Object.keys(options).filter((each) => !known.includes(each))) {
    const meant = known.find((each) => !(each in options) && start(each) === start(key));
    if (meant) throw new BadInputError(`${taker} has no option "${key}". Write ${meant}.`);
  }
}
