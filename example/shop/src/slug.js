/** A product's name as it appears in a URL. */
export function slug(name) {
  return name.toLowerCase().replace(" ", "-");
}
