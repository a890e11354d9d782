import { asObject, asObjects, type JsonObject, parseObject } from "../json.ts";
import { addRules, type Rules, USUAL_LEVELS } from "./rules.ts";
import { signaturesIn } from "./signatures.ts";
import { levelsIn } from "./thinking-levels.ts";

type Lesson = Rules | ((sent: JsonObject, found: RegExpExecArray, rules: Rules) => Rules);

const REJECTS =
  /unsupported|n[o']t support|not (allowed|permitted|available|enabled)|unavailable|unknown|unrecognized|unexpected|extra.(inputs|forbidden)|deprecated|cannot (find field|both|be disabled)/i;

/** Vendors' own words, from their documentation and from public bug reports. The first that helps is taken. */
const LESSONS: [RegExp, Lesson][] = [
  [/missing a thought_signature/i, { thoughtSignatures: true }],
  [
    /signature|encrypted.content|invalid `?data`? in `?redacted_thinking|thinking.{0,60}cannot be modified/i,
    (sent) => ({ foreignSignatures: signaturesIn(sent) }),
  ],
  [/reasoning_content.{0,60}(passed back|is missing)|missing `?reasoning_content/i, { reasoningEcho: true }],
  [/with a length of 9/i, { shortCallIds: true }],
  [/role 'user' after role 'tool'/i, { replyAfterTools: true }],
  [
    /expected `?thinking`? or|must start with a thinking block|set reasoning_effort to 'none'/i,
    { thinking: "off" },
  ],
  [/adaptive.{0,30}not supported|input tag 'adaptive'/i, { thinking: "budget" }],
  [/thinking\.type\.enabled.{0,30}not supported/i, { thinking: "adaptive" }],
  [
    /thinking\.type\.disabled.{0,30}not supported|(thinking|reasoning).{0,40}(mandatory|cannot be disabled)|only works in thinking mode/i,
    { alwaysThinks: true },
  ],
  [
    /unknown name .{0,120}parameters|function_?declarations|invalid arguments passed to the model/i,
    { plainSchemas: true },
  ],
  [
    /(?:(?:supported|valid|allowed) (?:values|levels|efforts|types)|one of|input should be)\b([^.]{0,120})/i,
    (_, [, list = ""]) => (levelsIn(list).length > 0 ? { levels: levelsIn(list) } : {}),
  ],
  [
    /(effort|level).{0,80}\b(minimal|xhigh|max)\b|\b(minimal|xhigh|max)\b.{0,80}(effort|level)/i,
    { levels: USUAL_LEVELS },
  ],
  [/role.{0,30}system|system.{0,30}role/i, { laterSystem: false }],
  [/cache_control/, { cacheMarkers: false }],
  [/anthropic-beta|beta flag/i, { noBetas: true }],
  [/use .?max_completion_tokens/i, { limitField: "max_completion_tokens" }],
  [
    /max_(?:completion_)?tokens(?:: \d+ > |.{0,80}?(?:supports at most |less than or equal to `?|is \[1, ))(\d+)/i,
    (_, found) => ({ maxOutput: Number(found[1]) }),
  ],
  [REJECTS, (sent, found, rules) => leaveOut(found.input, sent, rules)],
];

/** Without these it would be another request, so a model that rejects one has failed. */
const ESSENTIAL = [
  "model",
  "messages",
  "system",
  "stream",
  "tools",
  "tool_choice",
  "max_tokens",
  "n",
  "input",
  "instructions",
  "max_output_tokens",
];
const ESSENTIAL_IN_MESSAGES = ["role", "content", "tool_calls", "tool_call_id"];
const LONGEST_READ = 4000;

/** The rules under which a rejected request might be accepted, likeliest first. */
export function learnFromRejection(errorBody: string, sent: JsonObject, rules: Rules): Rules[] {
  const said = wordsOf(errorBody.slice(0, 100_000)).slice(0, LONGEST_READ);
  return LESSONS.flatMap(([pattern, lesson]) => {
    const found = pattern.exec(said);
    return found ? [addRules(rules, typeof lesson === "function" ? lesson(sent, found, rules) : lesson)] : [];
  });
}

/** An error's own field names, and the input that some vendors echo, would be taken for what it names. */
function wordsOf(errorBody: string): string {
  const collect = (value: unknown): string[] => {
    if (typeof value !== "object" || value === null) return typeof value === "string" ? [value] : [];
    return Object.entries(value).flatMap(([field, inner]) => (field === "input" ? [] : collect(inner)));
  };
  return collect(parseObject(`{"body":${errorBody}}`) ?? errorBody).join(" ");
}

/** Leaves out the first optional field that the error names and the request has. */
function leaveOut(said: string, sent: JsonObject, rules: Rules): Rules {
  const messages = asObjects(sent.messages);
  for (const word of new Set(said.match(/[\w-]+/g))) {
    // xAI names fields as its own code does: "presencePenalty".
    const field =
      word === "json_schema"
        ? "response_format"
        : word.replace(/(?<=[a-z])[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
    if (field === "effort" && asObject(sent.output_config).effort) return { without: [field] };
    if (!ESSENTIAL_IN_MESSAGES.includes(field) && messages.some((message) => has(message, field))) {
      return { withoutInMessages: [field] };
    }
    if (has(sent, field) && !ESSENTIAL.includes(field)) return withoutField(field, sent, rules);
  }
  // Ollama and OpenRouter name the feature, not the field.
  return /thinking|reasoning/i.test(said) ? { without: ["reasoning_effort", "reasoning"] } : {};
}

function withoutField(field: string, sent: JsonObject, rules: Rules): Rules {
  if (field === "max_completion_tokens") return { limitField: "max_tokens" };
  if (field === "response_format")
    return { json: asObject(sent[field]).type === "json_schema" && !rules.json ? "object" : "prompt" };
  return { without: [field === "output_config" && asObject(sent[field]).format ? "effort" : field] };
}

const has = (object: JsonObject, field: string): boolean =>
  Object.hasOwn(object, field) && object[field] !== undefined;
