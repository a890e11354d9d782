import { councilReply } from "@nightloom/testkit";
import { exhibitOfText, holdCouncil } from "../src/index.ts";

export const model = (name, more = {}) => ({ id: `${name}-labs/${name}-9`, family: `${name}-labs`, ...more });
export const seat = (name, more = {}) => ({ id: `seat-${name}`, model: model(name), ...more });
export const DOWN = { kind: "failed", cause: "outage", message: "down", until: 5000 };

const CART = exhibitOfText("cart.js", Array.from({ length: 40 }, (_, at) => `step(${at + 1});`).join("\n"));
export const BLOCKER = { file: "cart.js", line: 2, severity: "blocker", title: "Empty carts throw" };
export const MAJOR = { file: "cart.js", line: 30, severity: "major", title: "Prices lose their cents" };

/**
 * Holds a council of ada, bob and cyd, chaired by zed. A model's script is the testkit's options, a raw reply,
 * a failure, or a function of the request that gives one of these.
 */
export async function hold(scripts = {}, options = {}) {
  const requests = [];
  const ask = async (asked) => {
    const request = { ...asked, name: asked.model.split("-")[0] };
    requests.push(request);
    const script = scripts[request.name] ?? scripts.all;
    const reply = typeof script === "function" ? await script(request) : script;
    if (reply?.kind) return reply;
    return {
      kind: "answered",
      text: typeof reply === "string" ? reply : councilReply(request.prompt, reply),
      cost: 0.01,
    };
  };
  const seats = ["ada", "bob", "cyd"].map((name) => seat(name));
  const outcome = await holdCouncil({
    material: { files: [CART] },
    seats,
    chair: model("zed"),
    ask,
    ...options,
  });
  const asked = (name, stage) => requests.filter((each) => each.name === name && each.stage === stage);
  return {
    ...outcome,
    requests,
    asked,
    record: outcome.degradations.map(({ message }) => message).join("\n"),
  };
}
