type Member = { model: string; family: string };

/** Says how alike the seats are, to each other and to the builder. */
export function describeLikeness(seats: Member[], builders: Member[]): string {
  const [first] = seats;
  if (!first) return "No seat sat.";
  const families = new Set(seats.map(({ family }) => family));
  const models = new Set(seats.map(({ model }) => model));
  const spread =
    families.size > 1
      ? `${seats.length} seats from ${families.size} families${models.size < seats.length ? ", with a model in more than one seat" : ""}.`
      : `All ${seats.length} seats are ${models.size === 1 ? `the same model (${first.model})` : `of one family (${first.family})`}, so they may share blind spots.`;
  const kin = seats.filter(({ family }) => builders.some((builder) => builder.family === family)).length;
  return kin === 0 ? spread : `${spread} ${kin} of them ${kin === 1 ? "is" : "are"} of the builder's family.`;
}
