/** Prints a figure that has no target. */
export function figure(name: string, value: string): void {
  console.log(`  ${name}: ${value}`);
}

/** Prints a figure beside its target, and fails the benchmark when the target is missed. */
export function target(name: string, value: number, bound: { atLeast: number } | { atMost: number }): void {
  const [met, wanted] =
    "atLeast" in bound
      ? [value >= bound.atLeast, `at least ${bound.atLeast}`]
      : [value <= bound.atMost, `at most ${bound.atMost}`];
  figure(name, `${Number(value.toPrecision(4))} (${wanted}: ${met ? "met" : "MISSED"})`);
  if (!met) process.exitCode = 1;
}
