import { asNumber, asObjects, isObject, type JsonObject, omit, sameJson } from "./json.ts";

/**
 * Makes a function that puts one OpenAI response, or its events in turn, in the shape that clients expect.
 * What has that shape already comes back as the same object.
 */
export function mendResponsesReply(): (data: JsonObject) => JsonObject {
  // Some servers name the response and its items anew in each event, which clients take for other ones.
  const firstIds = new Map<number | "response", unknown>();
  function idOf(place: number | "response", id: unknown): unknown {
    if (!firstIds.get(place)) firstIds.set(place, id);
    return firstIds.get(place);
  }
  const named = (place: number | "response", object: JsonObject): JsonObject =>
    object.id ? { ...object, id: idOf(place, object.id) } : object;

  function mendResponse(response: JsonObject): JsonObject {
    // Clients work `output_text` out themselves, unless it is there.
    const mended = named(
      "response",
      response.output_text === "" ? omit(response, ["output_text"]) : response,
    );
    if (!Array.isArray(response.output)) return mended;
    return { ...mended, output: asObjects(response.output).map((item, at) => named(at, item)) };
  }

  return (data) => {
    const mended = data.output ? mendResponse(data) : { ...data };
    const index = asNumber(data.output_index);
    if (isObject(data.response)) mended.response = mendResponse(data.response);
    if (index !== undefined && isObject(data.item)) mended.item = named(index, data.item);
    if (index !== undefined && data.item_id) mended.item_id = idOf(index, data.item_id);
    return sameJson(mended, data) ? data : mended;
  };
}
